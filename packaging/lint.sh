#!/usr/bin/env bash
# Checks all code, tests too, with clang-format and clang-tidy, its layers, and for names defined twice. Run packaging/test.sh first.
set -euo pipefail
cd "$(dirname "$0")/.."

packaging/setup.sh lint
git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
packaging/check_layers.py

# The linker silently keeps one of two definitions, and an optimised build may hide that for years.
twice=$(git ls-files '*.cpp' '*.h' |
  ctags -x --sort=no --_xformat='%{scope}::%N%{signature}|%F' --languages=c++ --kinds-c++=csugf -L - |
  grep -v -e __anon -e '^::main(' | sort -u | cut -d'|' -f1 | uniq -d)
if [[ -n $twice ]]; then
  printf 'Defined in more than one file, outside an unnamed namespace:\n%s\n' "$twice" >&2
  exit 1
fi

# The build's batches of sources are checked as they are, so the libraries' headers are parsed few times.
run-clang-tidy-22 -quiet -j "$(nproc)" -p build/release -extra-arg=-Wno-unknown-warning-option \
  -extra-arg=-Wno-c23-extensions '(unity_[0-9]+_cxx\.cxx|/(?!qrc_|mocs_)[a-z_]+\.cpp)$'
