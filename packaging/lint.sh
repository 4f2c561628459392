#!/usr/bin/env bash
# Checks all code, tests too, with clang-format and clang-tidy. Run packaging/test.sh first.
set -euo pipefail
cd "$(dirname "$0")/.."

packaging/setup.sh lint
git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format --dry-run --Werror
# The build's batches of sources are checked as they are, so the libraries' headers are parsed few times.
run-clang-tidy -quiet -j "$(nproc)" -p build/release -extra-arg=-Wno-unknown-warning-option \
  '(unity_[0-9]+_cxx\.cxx|/(?!qrc_)[a-z_]+\.cpp)$'
