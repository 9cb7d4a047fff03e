# So it does when the server is deleted and applied again.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      k delete papermcserver survival
      k wait --for=delete --timeout 120s pod/survival-0
      new_server survival 'properties: {motd: new}'
      running survival
      pending survival 'status.availableUpdate.settings == ["properties"]'
      prints '^motd=old$' console survival 'standin:property motd'
      at_window survival
      prints '^motd=new$' console survival 'standin:property motd'
