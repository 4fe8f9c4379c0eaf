#!/usr/bin/env bash
# Times `levelsim explore` and SPIN from source to verdict on the same barrier, in turns, by CPU time.
# Usage: bench/explore/compare.sh [LEVELSIM [ROUNDS]]
set -euo pipefail
# shellcheck source=bench/timing.sh
source "$(dirname "$0")/../timing.sh"
start_comparison 7 "$@"
require spin spin
require gcc gcc
cp "$here/barrier.pml" .

for ((round = 0; round < rounds; round++)); do
  measure explore "$levelsim" explore "$here/barrier.lua"
  grep -q 'complete within these bounds' explore.log || fail "levelsim did not finish: $(cat explore.log)"
  measure generate spin -a barrier.pml
  # A compiler cache would skip the work that a changed model needs.
  CCACHE_DISABLE=1 measure compile gcc -O2 -DSAFETY -w pan.c -o pan
  # The hash table is sized to the model, since clearing the default one would outlast the search.
  measure verify ./pan -w18
  grep -q 'errors: 0$' verify.log || fail "SPIN found an error: $(cat verify.log)"
done
paste generate.times compile.times verify.times | awk '{ print $1 + $2 + $3 }' >spin.times

echo "CPU seconds, median of $rounds"
printf 'levelsim  %.3f  %s\n' "$(median explore)" "$(sed -n 's/.*these bounds: //p' explore.log)"
printf 'SPIN      %.3f  generate %.3f, compile %.3f, verify %.3f; %s states\n' "$(median spin)" \
  "$(median generate)" "$(median compile)" "$(median verify)" "$(awk '/states, stored/ { print $1 }' verify.log)"
awk -v ours="$(median explore)" -v theirs="$(median spin)" 'BEGIN { printf "SPIN / levelsim  %.2f\n", theirs / ours }'
