#!/usr/bin/env bash
# Puts promtool at the given path: the one on the PATH, or else Debian's or Ubuntu's. The package is unpacked
# and not installed, which would start a Prometheus server.
set -euo pipefail
target=$1
mkdir -p "$(dirname "$target")"
if found=$(command -v promtool); then exec ln -sf "$found" "$target"; fi
if ! command -v apt-get >/dev/null; then
  echo "Put promtool on the PATH. It comes with Prometheus." >&2
  exit 1
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
echo "Fetching promtool"
# Newer releases have split it off into a package of its own.
download() { apt-get -qq download promtool || apt-get -qq download prometheus; }
if ! download 2>/dev/null; then
  if ((EUID == 0)); then apt-get -qq update; else sudo apt-get -qq update; fi
  download
fi
dpkg-deb --fsys-tarfile ./*.deb | tar -x ./usr/bin/promtool
mv usr/bin/promtool "$target"
touch "$target"
