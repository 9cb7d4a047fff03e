# One command undoes it, after a question. The window stays open, and the update is not applied again.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/backup.sh
      exits 1 'of play will be lost' mc rollback survival </dev/null
      same "$(k get serverrestores -o name | wc -l)" 0
      shows "$(mc rollback survival --yes)" 'Paper goes from 26.1.2-.* to 1.21.11-' 'survival has been restored'
      running survival 'status.worldVersion == "1.21.11"' 'status.currentPaperVersion.startsWith("1.21.11-")'
      runs survival Homes 1.0
      intact survival 1 2
      absent survival 3
      prints '^Test passed' console survival 'execute in minecraft:the_nether run execute if block 7 64 0 diamond_block'
      never_prints dimensions in_pod survival 'ls world'
      run=$(pod_run survival)
      check_now survival
      holds 15s server/survival '!has(status.update)' 'status.worldVersion == "1.21.11"'
      same "$(pod_run survival)" "$run"
      reach_repositories
      prints 'set aside' mc why survival
