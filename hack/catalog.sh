#!/usr/bin/env bash
# Edits the file-based catalog in FOLDER/catalog.
#
#   catalog.sh render FOLDER VERSION BUNDLE_IMAGE   describe FOLDER/bundle, which must be that version
#   catalog.sh list FOLDER VERSION CHANNEL          offer a rendered version in a channel and the less stable ones
set -euo pipefail
opm=$(dirname "$0")/../bin/tools/opm
verb=$1 folder=$2 version=$3
package=$folder/catalog/minecraft-operator name=minecraft-operator.v$version
entry=$package/bundle-v$version.yaml

fail() {
  echo "$*" >&2
  exit 1
}

render() {
  local rendered
  grep -qxF "  version: $version" "$folder"/bundle/manifests/*.clusterserviceversion.yaml ||
    fail "bundle/ is not version $version: run make bundle VERSION=$version first"
  rendered=$("$opm" render "$folder/bundle" --output yaml --alpha-image-ref-template "$1" --migrate-level bundle-object-to-csv-metadata)
  echo "$rendered" >"$entry"
}

# With ~ for -, sort -V puts a pre-release before its release.
newer() { printf '%s\n' "${2/-/\~}" "${1/-/\~}" | sort --check=quiet --unique --version-sort; }

head_of() { [[ ! -e $1 ]] || sed -n 's/^- name: minecraft-operator\.v//p' "$1" | tail -n 1; }

list() {
  local channels channel file head pending=()
  # A refused version must not stay behind: a bundle in no channel makes the catalog invalid.
  trap 'grep -qsxF -- "- name: $name" "$package"/channel-*.yaml || rm -f "$entry"' EXIT
  case $1 in
  candidate) channels=(candidate) ;;
  fast) channels=(candidate fast) ;;
  stable) channels=(candidate fast stable) ;;
  *) fail "There is no channel \"$1\": use candidate, fast or stable" ;;
  esac
  [[ -e $entry ]] || fail "$entry does not exist: render that version first"
  for channel in "${channels[@]}"; do
    file=$package/channel-$channel.yaml head=$(head_of "$file")
    ! grep -qsxF -- "- name: $name" "$file" || continue
    [[ -z $head ]] || newer "$version" "$head" || fail "$channel is already at $head: a channel cannot go back to $version"
    pending+=("$channel")
  done
  for channel in "${pending[@]}"; do append "$channel"; done
  "$opm" validate "$folder/catalog"
}

# replaces keeps older versions installable; skipRange lets any of them upgrade in one step.
append() {
  local file=$package/channel-$1.yaml head
  head=$(head_of "$file")
  [[ -n $head ]] || printf 'schema: olm.channel\npackage: minecraft-operator\nname: %s\nentries:\n' "$1" >"$file"
  echo "- name: $name" >>"$file"
  [[ -z $head ]] || echo "  replaces: minecraft-operator.v$head" >>"$file"
  echo "  skipRange: \"<$version\"" >>"$file"
}

case $verb in
render | list) "$verb" "$4" ;;
*) fail "Use render or list" ;;
esac
