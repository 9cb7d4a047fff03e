# So does a full disk. The update goes ahead by itself once the volume has grown.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      before=$(revision survival)
      build=$(new_build 1.21.10 'paddingMiB: 40')
      check_now survival
      await server/survival 'conditions.Updating.reason == "DiskFull"' 'conditions.Ready.status == "True"'
      same "$(starts survival)" 1

      edit server/survival 'storage: {size: 256Mi}'
      updated survival "$before" "status.currentPaperVersion == '1.21.10-build-$build'"
      intact survival 1
      same "$(starts survival)" 2
