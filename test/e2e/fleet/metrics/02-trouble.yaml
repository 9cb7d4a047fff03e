# A failed update and a repository that is down show in the series that the alerts read.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ./lib.sh
      release Claims 3.0 'minecraft: ["1.21.11"], behaviour: {failsToEnable: true}'
      check_now survival
      pending survival 'plugins.Claims.resolvedVersion == "3.0"'
      update_now survival
      await server/survival 'status.phase == "Failed"'
      reports 'server_update_failure_total{server="survival"} 1' \
        'server_update_success_total{server="survival"} 1' \
        'server_update_failed{server="survival"} 1'

      fault down "service: hangar, project: $(project Claims)"
      check_now survival
      await plugin/claims 'status.repositoryStatus == "orphaned"'
      reports 'plugin_repository_status{plugin="claims",status="orphaned"} 1' \
        'plugin_repository_status{plugin="claims",status="available"} 0' \
        'plugin_api_fetch_errors_total{plugin="claims",source="hangar"} [1-9][0-9]*'
