# A deleted object's series go, and a new object of the same name starts at 0.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ./lib.sh
      k delete papermcserver survival
      eventually never_prints 'server="survival"' scrape
      reports 'plugin_matched_servers_total{plugin="claims"} 0'
      k delete plugin claims
      eventually never_prints . scrape

      new_server survival 'eula: false'
      reports 'server_update_success_total{server="survival"} 0' \
        'server_update_failure_total{server="survival"} 0' \
        'server_up{server="survival"} 0'
