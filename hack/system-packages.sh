#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that this machine lacks for the test cluster or, with the argument
# `browser`, `snakeyaml` or `race`, for that test.
set -euo pipefail
PATH=$PATH:/usr/sbin:/sbin

missing=()
if [[ ${1:-} == browser ]]; then
  [[ $(type -P chromium chromium-browser google-chrome) ]] || missing+=(chromium)
elif [[ ${1:-} == race ]]; then
  [[ $(type -P "$(go env CC)") ]] || missing+=(gcc libc6-dev)
elif [[ ${1:-} != snakeyaml ]]; then
  for need in containerd:containerd runc:runc iptables:iptables ip:iproute2 unshare:util-linux curl:curl \
    /usr/lib/cni/bridge:containernetworking-plugins; do
    command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
  done
  [[ -e /etc/ssl/certs/ca-certificates.crt ]] || missing+=(ca-certificates)
  # ldd succeeds only on a busybox that needs libraries, which is of no use in an image.
  if ! busybox=$(command -v busybox) || ldd "$busybox" >/dev/null 2>&1; then missing+=(busybox-static); fi
fi
[[ ${1:-} == browser || ${1:-} == race || -e /usr/share/java/snakeyaml.jar ]] || missing+=(libyaml-snake-java)
((${#missing[@]} > 0)) || exit 0

if ! command -v apt-get >/dev/null; then
  echo "The tests need these packages, by their Debian names: ${missing[*]}" >&2
  exit 1
fi
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
((EUID == 0)) || apt=(sudo "${apt[@]}")
echo "Installing ${missing[*]}"
"${apt[@]}" update
"${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
