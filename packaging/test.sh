#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Arguments go to ctest.
# The tests on real data run if ESCM_DATA names its folder (see docs/architecture.md).
set -euo pipefail
cd "$(dirname "$0")/.."

packaging/setup.sh build test
cmake --preset release -DESCM_TESTS=ON
cmake --build --preset release --parallel "$(nproc)"
ctest --test-dir build/release --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
