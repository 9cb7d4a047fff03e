# Runs the operator against real Paper and the real plugin repositories. The suite accepts the Minecraft EULA on behalf
# of whoever enables this workflow.
name: Live
on:
  schedule:
  - cron: "23 4 * * 1,4"
  workflow_dispatch:
permissions:
  contents: read
concurrency:
  group: live
jobs:
  live:
    runs-on: ubuntu-24.04
    timeout-minutes: 75
    env:
      E2E_REGISTRY: localhost:5001
      KUBECONFIG: ${{ github.workspace }}/bin/kubeconfig
    steps:
    - uses: actions/checkout@v5
    - uses: actions/setup-go@v6
      with:
        go-version-file: hack/tools/sdk/go.mod
        cache-dependency-path: "**/go.sum"
    - name: Start kind, with a registry that the runner and the node know by one name
      run: |
        mkdir -p bin
        go run sigs.k8s.io/kind@v0.30.0 create cluster --name live --wait 5m
        docker run --detach --name registry --network kind --publish "127.0.0.1:${E2E_REGISTRY#*:}:5000" registry:2
        hosts=/etc/containerd/certs.d/$E2E_REGISTRY
        docker exec live-control-plane mkdir -p "$hosts"
        echo '[host."http://registry:5000"]' | docker exec --interactive live-control-plane tee "$hosts/hosts.toml"
    - run: make e2e SUITE=live
    - if: failure()
      uses: actions/upload-artifact@v4
      with:
        name: live-logs
        path: bin/e2e
