# A client that we did not write sees the server in its list. Without an account it is refused, as the properties say.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      new_server survival 'paperVersion: "1.20.4", properties: {motd: "Grüße, \"all\""}, jvm: {args: [-Dpaper.disableMigrationDelay=true]}'
      running survival
      eventually prints '"Grüße, \\"all\\"".*"Paper 1.20.4"' third_party_ping survival
      refused 'Failed to verify username' third_party_join survival Alex
