# An update is counted once, and the series of the old versions and of the hold go.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ./lib.sh
      release Claims 2.0 'minecraft: ["1.21.8", "1.21.11"]'
      check_now survival
      pending survival 'status.availableUpdate.paperVersion == "1.21.11-build-132"'
      reports 'server_update_available{server="survival"} 1' 'plugin_resolved_version_info{plugin="claims",version="2.0"} 1'
      at_window survival
      reports 'server_update_success_total{server="survival"} 1' \
        'server_update_failure_total{server="survival"} 0' \
        'server_paper_version_info{server="survival",version="1.21.11-build-132"} 1' \
        'server_update_available{server="survival"} 0'
      never_prints 'version="1\.0"|version="1\.21\.8|held_back_since' scrape
