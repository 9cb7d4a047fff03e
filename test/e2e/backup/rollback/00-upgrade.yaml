# An upgrade across the change of folders in 26.1 is preceded by a backup, which has even the block that was set during
# the countdown.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      release Homes 1.0 'minecraft: ["1.21.11", "26.1.2"]'
      new_plugin Homes
      new_server survival 'paperVersion: "1.21.11", backup: {}, gracefulShutdown: {warning: 10s}, jvm: {args: [-Dpaper.disableMigrationDelay=true]}'
      backed_up survival
      place survival 1
      console survival 'execute in minecraft:the_nether run setblock 7 64 0 diamond_block'
      join survival Alex

      release Homes 1.1 'minecraft: ["1.21.11", "26.1.2"]'
      edit server/survival 'paperVersion: "26.1.2"'
      check_now survival
      pending survival 'status.availableUpdate.paperVersion.startsWith("26.1.2")' 'plugins.Homes.resolvedVersion == "1.1"'
      before=$(revision survival)
      open_window survival
      await server/survival 'status.update.step == "Warning"'
      place survival 2
      updated survival "$before" 'status.worldVersion == "26.1.2"' 'status.rollbackPoint.kind == "ServerBackup"'
      place survival 3
      prints 'Update +1.21.11-.*before the last update' mc backups survival
