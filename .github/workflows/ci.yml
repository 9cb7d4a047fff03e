name: CI
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
    - uses: actions/checkout@v5
      with:
        # The upgrade suite builds the last release from its commit.
        fetch-depth: 0
    - uses: actions/setup-go@v6
      with:
        go-version-file: hack/tools/sdk/go.mod
        cache-dependency-path: "**/go.sum"
    - run: .ci/run
    - if: failure()
      uses: actions/upload-artifact@v4
      with:
        name: e2e-logs
        path: bin/e2e
