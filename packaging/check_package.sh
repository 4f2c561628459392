#!/usr/bin/env bash
# Proves that the package names all it needs: installs it in a minimal Debian 12 root, with nothing that is
# only recommended, and runs the programs there as an ordinary user.
#   sudo packaging/check_package.sh PACKAGE.deb [MIRROR]
set -euo pipefail

if (($# < 1 || $# > 2 || EUID != 0)); then
  echo "Usage, as root: $0 PACKAGE.deb [MIRROR]" >&2
  exit 2
fi
package=$(realpath -e "$1")
"$(dirname "$0")/setup.sh" package
# shellcheck disable=SC2016 # apt fills in the field
mirror=${2:-$(apt-get indextargets --format '$(REPO_URI)' 'Identifier: Packages' 'Codename: bookworm' | sed -n 1p)}
if [[ -z $mirror ]]; then
  echo "apt knows no Debian 12 mirror. Run apt-get update, or give one as the second argument." >&2
  exit 2
fi

root=$(mktemp -d --tmpdir=/var/tmp escm-root.XXXXXX)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

echo "Making a minimal Debian 12 root"
debootstrap --variant=minbase bookworm "$root" "$mirror" >/dev/null
install -m 644 "$package" "$root/tmp/package.deb"
chroot "$root" apt-get update -qq
chroot "$root" env DEBIAN_FRONTEND=noninteractive LC_ALL=C \
  apt-get install -y -qq --no-install-recommends -o Dpkg::Use-Pty=0 -o Dpkg::Options::=--force-unsafe-io \
  /tmp/package.deb >/dev/null

work="/tmp/another folder"
install -d -m 700 -o nobody "$root$work"
clean=(env -i PATH=/usr/sbin:/usr/bin:/bin LANG=C.UTF-8)
inside=(chroot --userspec=nobody:nogroup "$root" env -C "$work" HOME="$work" XDG_RUNTIME_DIR="$work")

no_display() {
  "${clean[@]}" "${inside[@]}" "$@"
}

# on_display SERVER_OPTIONS COMMAND...: the X server runs outside the root, so it adds no package to it.
on_display() {
  "${clean[@]}" xvfb-run -a -s "-screen 0 1366x768x24 -ac $1" "${inside[@]}" "${@:2}"
}

# expect FILE COMMAND...: the command must succeed and write the file.
expect() {
  local file=$1
  shift
  "$@" >/dev/null
  if [[ ! -s $root$work/$file ]]; then
    echo "$file was not written" >&2
    exit 1
  fi
  echo "ok $file"
}

for demo in motion ocean; do
  for format in csv png pdf; do
    expect "$demo.$format" no_display escm run "demo:$demo" --versus cesm --out "$demo.$format"
  done
  expect "$demo-no-opengl.png" on_display "-extension GLX" escm-studio "demo:$demo" --screenshot "$demo-no-opengl.png"
  expect "$demo-window.png" on_display "" escm-studio "demo:$demo" --screenshot "$demo-window.png"
done
expect ocean.nc no_display escm run demo:ocean --out ocean.nc
no_display escm-track --help >/dev/null

for file in applications/escm-studio.desktop icons/hicolor/256x256/apps/escm-studio.png \
  doc/escm-studio/{copyright,LICENSE,CREDITS.md}; do
  test -s "$root/usr/share/$file" || { echo "The package lacks $file" >&2 && exit 1; }
done
[[ -z ${KEEP_OUTPUT:-} ]] || cp "$root$work"/*.{png,pdf} "$KEEP_OUTPUT"
echo "The package installs and runs by itself."
