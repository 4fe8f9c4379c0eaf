#!/usr/bin/env bash
# Builds levelsim with GCC and Clang at -O0 and -O2, and holds each build to the pinned digests. Four builds
# take too long for the usual CI run. They stay in build-determinism/, so a second run is quick.
# Usage: tests/integration/determinism/compilers.sh [COMPILER:LEVEL...]
set -euo pipefail

here=$(realpath "$(dirname "$0")")
cd "$here/../../.."
(($# > 0)) || set -- g++:O0 g++:O2 clang++:O0 clang++:O2

for build in "$@"; do
  compiler=${build%:*} level=${build##*:}
  folder=build-determinism/$(basename "$compiler")-$level
  echo "== $("$compiler" --version | head -n 1), -$level"
  cmake --preset release -B "$folder" --log-level=WARNING -DCMAKE_CXX_COMPILER="$compiler" \
    -DCMAKE_CXX_FLAGS_RELEASE="-$level -DNDEBUG" -DLEVELSIM_WERROR=OFF -DLEVELSIM_TESTS=OFF \
    -DLEVELSIM_BENCHMARKS=OFF >/dev/null
  cmake --build "$folder" --parallel "$(nproc)" --target levelsim
  "$here/digests.sh" check "$folder/levelsim"
done
