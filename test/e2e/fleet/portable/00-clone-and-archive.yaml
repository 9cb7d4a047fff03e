# kubectl-mc needs nothing of its sources: built from a clone of the last commit, or unpacked from the release
# archive, it works after the clone is gone.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - timeout: 600
    script: |
      . ../../lib/scenario.sh
      . ../../lib/cli.sh
      reach_repositories
      release Homes 1.0
      new_plugin Homes
      new_server survival 'eula: false'
      cd "$SCRATCH"
      { server_manifest creative && plugin_manifest Homes; } >good.yaml
      server_manifest creative 'paperVersion: 1.20' >bad.yaml

      git clone --quiet "file://$ROOT" clone
      # Trimming paths would compile every dependency again.
      (cd clone && PLATFORMS="$(go env GOOS)/$(go env GOARCH)" TRIMPATH=false hack/cli-archives.sh 9.9.9 https://example.com)
      (cd clone && CGO_ENABLED=0 GOBIN="$SCRATCH/installed" go install ./cmd/kubectl-mc)
      prints "$(sha256sum clone/dist/*.tar.gz | cut -d' ' -f1)" cat clone/dist/mc.yaml
      mkdir unpacked && tar -xzf clone/dist/kubectl-mc_v9.9.9_*.tar.gz -C unpacked
      rm -rf clone

      prints '^kubectl-mc 9.9.9 ' unpacked/kubectl-mc version
      for folder in installed unpacked; do
        PATH=$SCRATCH/$folder:$PATH
        same "$(command -v kubectl-mc)" "$SCRATCH/$folder/kubectl-mc"
        prints 'Homes +1.0 +declared' kubectl mc plan -f good.yaml --kubeconfig absent
        exits 2 'spec.paperVersion.*put the value in quotes' kubectl mc plan -f bad.yaml
        prints '^survival +Pending' mc status
        ln -s kubectl-mc "$folder/kubectl_complete-mc"
        prints '^survival$' kubectl __complete mc status --namespace "$NAMESPACE" su
      done
