# So does a download that is cut off.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      build=$(new_build 1.21.10 'fault: cut-off')
      check_now survival
      await server/survival 'conditions.Updating.reason == "DownloadFailed"' "conditions.Updating.message.contains('paper-1.21.10-$build.jar')" \
        'conditions.Ready.status == "True"'
      same "$(starts survival)" 1
