# A server that is migrating its world has no port open, and loses a region if it is stopped. Neither a probe nor a
# spec change with update-now may stop it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/scenario.sh
      regions=$(seq 0 512 9728)
      new_server survival 'paperVersion: "1.21.11", jvm: {args: [-Dpaper.disableMigrationDelay=true]}'
      running survival
      place survival $regions
      edit server/survival 'paperVersion: "26.2"'
      pending survival 'status.availableUpdate.paperVersion == "26.2-build-129"'
      open_window survival
      eventually prints 'World storage migration' k logs survival-0 -c papermc

      edit server/survival 'properties: {motd: impatient}'
      update_now survival
      never_prints 'Starting minecraft server' k logs survival-0 -c papermc
      running survival 'status.currentPaperVersion == "26.2-build-129"' 'status.observedGeneration == metadata.generation' \
        '!has(status.update)' '!has(status.availableUpdate)'
      intact survival $regions
      same "$(all_logs survival | grep -c 'World storage migration')" 1
