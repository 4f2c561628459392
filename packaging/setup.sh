#!/usr/bin/env bash
# Installs whichever packages of the named groups in packages.txt are missing: setup.sh build test
set -euo pipefail

missing=()
while read -r group packages; do
  [[ " $* " == *" $group "* ]] || continue
  for package in $packages; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
done <"$(dirname "$0")/packages.txt"
((${#missing[@]})) || exit 0

echo "Installing: ${missing[*]}" >&2
as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update -qq >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
