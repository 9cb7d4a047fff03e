#!/usr/bin/env bash
# Rewrites the kinds in PROJECT from the CRDs. operator-sdk describes only those that it finds there.
set -euo pipefail
cd "$(dirname "$0")/.."

resources() {
  local crd
  for crd in config/crd/bases/*.yaml; do
    printf -- '- api:\n    crdVersion: v1\n'
    ! grep -qx '  scope: Namespaced' "$crd" || echo '    namespaced: true'
    printf '  domain: k8s.lex.la\n  group: mc\n  %s\n' "$(grep -m 1 '^    kind: ' "$crd" | xargs)"
    printf '  path: mc.k8s.lex.la/minecraft-operator/api/v1alpha1\n  version: v1alpha1\n'
  done
}

project=$(sed '/^resources:/q' PROJECT && resources && tail -n 1 PROJECT)
echo "$project" >PROJECT
