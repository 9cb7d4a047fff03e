rule_files: [alerts.yaml]
evaluation_interval: 1m
tests:
- name: a server is down only if it should be running, and a change of leader does not reset the wait
  interval: 1m
  input_series:
  - {series: 'minecraft_operator_server_up{namespace="games",server="survival",pod="a"}', values: 1 0x4 stale}
  - {series: 'minecraft_operator_server_phase_info{namespace="games",server="survival",phase="Provisioning",pod="a"}', values: 1x5 stale}
  - {series: 'minecraft_operator_server_up{namespace="games",server="survival",pod="b"}', values: _x6 0x8 1x5}
  - {series: 'minecraft_operator_server_phase_info{namespace="games",server="survival",phase="Failed",pod="b"}', values: _x6 1x14}
  - {series: 'minecraft_operator_server_up{namespace="games",server="asleep"}', values: 0x20}
  - {series: 'minecraft_operator_server_phase_info{namespace="games",server="asleep",phase="Suspended"}', values: 1x20}
  - {series: 'minecraft_operator_server_up{namespace="games",server="migrating"}', values: 0x20}
  - {series: 'minecraft_operator_server_phase_info{namespace="games",server="migrating",phase="Updating"}', values: 1x20}
  - {series: 'minecraft_operator_server_up{namespace="class",server="survival"}', values: 0x20}
  - {series: 'minecraft_operator_server_phase_info{namespace="class",server="survival",phase="Pending"}', values: 1x20}
  alert_rule_test:
  - {alertname: MinecraftServerDown, eval_time: 10m, exp_alerts: []}
  - alertname: MinecraftServerDown
    eval_time: 11m
    exp_alerts:
    - exp_labels: {severity: critical, namespace: games, server: survival}
      exp_annotations:
        summary: Server games/survival should be running and does not answer.
        description: Run `kubectl mc status survival -n games` to see why.
        runbook_url: docs/monitoring.md#minecraftserverdown
  - {alertname: MinecraftServerDown, eval_time: 16m, exp_alerts: []}

- name: a failed update alerts until the server recovers
  interval: 1m
  input_series:
  - {series: 'minecraft_operator_server_update_failed{namespace="games",server="survival"}', values: 0 1x90 0x5}
  - {series: 'minecraft_operator_server_update_failed{namespace="games",server="lobby"}', values: 0x97}
  alert_rule_test:
  - {alertname: MinecraftUpdateFailed, eval_time: 2m, exp_alerts: []}
  - alertname: MinecraftUpdateFailed
    eval_time: 90m
    exp_alerts:
    - exp_labels: {severity: warning, namespace: games, server: survival}
      exp_annotations:
        summary: The last update of server games/survival failed.
        description: Nothing is rolled back. Run `kubectl mc status survival -n games` to see what failed.
        runbook_url: docs/monitoring.md#minecraftupdatefailed
  - {alertname: MinecraftUpdateFailed, eval_time: 93m, exp_alerts: []}

- name: a repository alerts after an hour in either bad state, and not for a short outage
  interval: 1m
  input_series:
  - {series: 'minecraft_operator_plugin_repository_status{namespace="games",plugin="maps",status="available"}', values: 0x70}
  - {series: 'minecraft_operator_plugin_repository_status{namespace="games",plugin="maps",status="unavailable"}', values: 1x30 0x39}
  - {series: 'minecraft_operator_plugin_repository_status{namespace="games",plugin="maps",status="orphaned"}', values: 0x30 1x39}
  - {series: 'minecraft_operator_plugin_repository_status{namespace="games",plugin="homes",status="available"}', values: 1x70}
  - {series: 'minecraft_operator_plugin_repository_status{namespace="games",plugin="claims",status="orphaned"}', values: 1x45 0x24}
  alert_rule_test:
  - {alertname: MinecraftPluginRepositoryDown, eval_time: 59m, exp_alerts: []}
  - alertname: MinecraftPluginRepositoryDown
    eval_time: 61m
    exp_alerts:
    - exp_labels: {severity: warning, namespace: games, plugin: maps}
      exp_annotations:
        summary: The repository of Plugin games/maps is down, or no longer has it.
        description: Servers keep their jars and get no new releases. Run `kubectl describe plugin maps -n games`.
        runbook_url: docs/monitoring.md#minecraftpluginrepositorydown

- name: a hold counts from its beginning, which may be before Prometheus saw it
  interval: 1m
  input_series:
  # 29 days, 23 hours and 50 minutes before the test's time 0.
  - {series: 'minecraft_operator_server_held_back_since_timestamp_seconds{namespace="games",server="survival"}', values: -2591400+0x20}
  - {series: 'minecraft_operator_server_held_back_since_timestamp_seconds{namespace="games",server="lobby"}', values: 0x20}
  alert_rule_test:
  - {alertname: MinecraftServerHeldBack, eval_time: 9m, exp_alerts: []}
  - alertname: MinecraftServerHeldBack
    eval_time: 11m
    exp_alerts:
    - exp_labels: {severity: info, namespace: games, server: survival}
      exp_annotations:
        summary: Server games/survival has been held below a newer Minecraft for over 30 days.
        description: Run `kubectl mc why survival -n games` to see what holds it.
        runbook_url: docs/monitoring.md#minecraftserverheldback

- name: the operator is down when no leader reports
  interval: 1m
  input_series:
  - {series: 'minecraft_operator_build_info{version="0.1.0"}', values: 1x20 stale}
  alert_rule_test:
  - {alertname: MinecraftOperatorDown, eval_time: 30m, exp_alerts: []}
  - alertname: MinecraftOperatorDown
    eval_time: 37m
    exp_alerts:
    - exp_labels: {severity: warning}
      exp_annotations:
        summary: No Minecraft operator is reporting.
        description: Servers keep running, but nothing updates them, and no other Minecraft alert can fire.
        runbook_url: docs/monitoring.md#minecraftoperatordown

- name: a disk alerts while it fills, and at once when it is full
  interval: 1m
  input_series:
  - {series: 'minecraft_operator_server_disk_pressure{namespace="games",server="survival",level="Low"}', values: 1x9 stale}
  - {series: 'minecraft_operator_server_disk_pressure{namespace="games",server="survival",level="Full"}', values: _x10 1x5}
  alert_rule_test:
  - {alertname: MinecraftDiskFilling, eval_time: 4m, exp_alerts: []}
  - alertname: MinecraftDiskFilling
    eval_time: 6m
    exp_alerts:
    - exp_labels: {severity: warning, namespace: games, server: survival}
      exp_annotations:
        summary: The volume of server games/survival is nearly full.
        description: Raise its storage.size, or delete files.
        runbook_url: docs/monitoring.md#minecraftdiskfilling
  - {alertname: MinecraftDiskFull, eval_time: 9m, exp_alerts: []}
  - alertname: MinecraftDiskFull
    eval_time: 10m
    exp_alerts:
    - exp_labels: {severity: critical, namespace: games, server: survival}
      exp_annotations:
        summary: The volume of server games/survival is full, and the game cannot save.
        description: Make room before anything stops its pod. Raise its storage.size, or delete files.
        runbook_url: docs/monitoring.md#minecraftdiskfull

- name: backups alert once they have failed for half an hour
  interval: 1m
  input_series:
  - {series: 'minecraft_operator_server_backup_failing{namespace="games",server="survival"}', values: 0x4 1x40 0x5}
  - {series: 'minecraft_operator_server_backup_failing{namespace="games",server="lobby"}', values: 1x10 0x40}
  alert_rule_test:
  - {alertname: MinecraftBackupFailing, eval_time: 34m, exp_alerts: []}
  - alertname: MinecraftBackupFailing
    eval_time: 36m
    exp_alerts:
    - exp_labels: {severity: warning, namespace: games, server: survival}
      exp_annotations:
        summary: The backups of server games/survival are failing or overdue.
        description: Run `kubectl mc status survival -n games` to see why, and how old the last good one is.
        runbook_url: docs/monitoring.md#minecraftbackupfailing
  - {alertname: MinecraftBackupFailing, eval_time: 47m, exp_alerts: []}
