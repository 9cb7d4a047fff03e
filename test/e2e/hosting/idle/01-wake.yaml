# A join wakes it with its world intact, and the Service leads to the game again.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      . ../../lib/client.sh
      edit server/survival 'idle: {suspendAfter: 1h}'
      prints 'Come back in a moment' try_to_join player survival
      running survival
      intact survival 1
      eventually prints 'Paper 1.21.4' list_ping player survival
      eventually refused NotFound k get pod survival-sleeper
