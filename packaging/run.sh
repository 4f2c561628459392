#!/usr/bin/env bash
# Installs what is missing, builds, and opens the window on the given inputs, or else on a demo.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

"$root/packaging/setup.sh" build
(
  cd "$root"
  [[ -f build/release/build.ninja ]] || cmake --preset release
  cmake --build --preset release --parallel "$(nproc)" --target escm-studio escm escm-track
) >&2

(($#)) || set -- demo:motion
exec "$root/build/release/bin/escm-studio" "$@"
