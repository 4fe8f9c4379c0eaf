#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer under ASan and UBSan. See docs/architecture.md.
# Usage: tests/fuzz/run.sh [CPU_SECONDS [TARGET...]]
set -euo pipefail
cd "$(dirname "$0")/../.."

# For each target, the sources whose string literals make its dictionary.
declare -A words=(
  [worlds]="sim/world sim/base/unit_text.cpp"
  [units]="sim/base/unit_text.cpp sim/model/faults.h"
  [replays]="sim/app/replay sim/report/result sim/model/finding.h sim/model/faults.h"
  [logs]="sim/log/read sim/model/events.h sim/model/event_log.cpp"
  [saves]="core/save/save_format.cpp"
  [importers]="sim/import sim/base/csv_reader.cpp"
  [packages]="sim/import/unreal"
  [captures]="sim/calibrate sim/base/csv_reader.cpp"
)
seconds=${1:-300}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(worlds units replays logs saves importers packages captures)
build="build-fuzz"

cmake -S . -B $build -G Ninja --log-level=WARNING -DCMAKE_CXX_COMPILER="${CXX:-clang++}" -DCMAKE_BUILD_TYPE=Debug \
  -DCMAKE_CXX_FLAGS_DEBUG="-gline-tables-only -D_GLIBCXX_ASSERTIONS" \
  -DCMAKE_CXX_FLAGS="-fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize-recover=all" \
  -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 -DLEVELSIM_FUZZERS=ON -DLEVELSIM_TESTS=OFF \
  -DLEVELSIM_BENCHMARKS=OFF -DLEVELSIM_INSTALL=OFF >/dev/null
cmake --build $build --parallel "$(nproc)" --target fuzz_inputs

dictionary() {
  # shellcheck disable=SC2086 # a list of paths and patterns
  grep -rhoE '"[A-Za-z0-9_.:/%<=-]{1,40}"' ${words[$1]} --include='*.cpp' --include='*.h' | sort -u
  printf '"%s"\n' 0 -1 -0 1e9 -1e9 1e18 1e308 1e-308 nan inf null true 2147483647 2147483648 4294967295 \
    9223372036854775807 -9223372036854775808 18446744073709551615 '&a ' '*a' '<<: ' '\\u0000' '\xEF\xBB\xBF' '\xC2\x85'
}

failed=()
for target in "${targets[@]}"; do
  folder=$build/runs/$target
  mkdir -p "$folder/corpus"
  dictionary "$target" >"$folder/dictionary"
  # At the soft limit of CPU time, the program finishes and prints its totals.
  (
    ulimit -S -t "$seconds"
    exec $build/tests/fuzz/fuzz_inputs "$target" "$folder/corpus" -dict="$folder/dictionary" -max_len=16384 \
      -timeout=20 -rss_limit_mb=2048 -artifact_prefix="$folder/" -print_final_stats=1
  ) 2>"$folder/log" || failed+=("$target")
  echo "$target: $(grep -m1 -oE 'SUMMARY.*|broken: .*' "$folder/log" || echo "nothing found"), in" \
    "$(sed -n 's/stat::number_of_executed_units: *//p' "$folder/log") inputs"
done
((${#failed[@]} == 0)) || {
  echo "See $build/runs/TARGET/log for: ${failed[*]}" >&2
  exit 1
}
