# A frozen main thread answers no command. The update goes on after gracefulShutdown.timeout, and SIGTERM saves.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      edit server/survival 'gracefulShutdown: {timeout: 8s}, properties: {motd: thawed}'
      pending survival 'has(status.availableUpdate.settings)'
      place survival 2
      prints Stalling console survival 'laggy:stall 600'
      at_window survival
      intact survival 1 2
      same "$(all_logs survival | grep -c 'Saved the game')" 1
      never_prints 'stopped responding' all_logs survival
