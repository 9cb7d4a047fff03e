# A join wakes it with its world intact, and the Service leads to the game again.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      edit server/survival 'idle: {suspendAfter: 1h}'
      refused 'Come back in a moment' third_party_join survival Alex
      running survival
      intact survival 1
      eventually prints 'Paper 1.21.4' third_party_ping survival
      third_party_join survival Alex
      eventually refused NotFound k get pod survival-sleeper
