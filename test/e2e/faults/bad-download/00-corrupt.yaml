# A download that fails its hash costs no downtime, though the window is open. This scenario owns the builds of
# 1.21.10.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      build=$(new_build 1.21.10)
      new_server survival "paperVersion: 1.21.10-build-$build, storage: {storageClassName: limited, size: 32Mi}"
      check_now survival
      running survival
      edit server/survival 'paperVersion: "1.21.10"'
      place survival 1
      open_window survival

      build=$(new_build 1.21.10 'fault: corrupt')
      check_now survival
      await server/survival 'conditions.Updating.reason == "LinkMoved"' "conditions.Updating.message.contains('paper-1.21.10-$build.jar')" \
        'conditions.Ready.status == "True"'
      same "$(starts survival)" 1
