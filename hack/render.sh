#!/usr/bin/env bash
# Prints a kustomization with another operator image, and edits no tracked file: render.sh FOLDER IMAGE [kustomize flags]
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$1 image=$2

overlay=$(mktemp -d bin/render.XXXXXX)
trap 'rm -r "$overlay"' EXIT
(
  cd "$overlay"
  ../tools/kustomize create --resources "../../$folder"
  ../tools/kustomize edit set image "minecraft-operator=$image"
)
bin/tools/kustomize build "$overlay" "${@:3}"
