#!/usr/bin/env bash
# Times `levelsim explore` and SPIN from source to verdict on the same barrier, in turns, by CPU time.
# Usage: bench/explore/compare.sh [LEVELSIM [ROUNDS]]
set -euo pipefail
export LC_ALL=C

fail() {
  echo "compare.sh: $*" >&2
  exit 2
}

here=$(dirname "$(realpath "$0")")
levelsim=$(realpath -m "${1:-$here/../../build/levelsim}")
rounds=${2:-7}
[[ -f $levelsim && -x $levelsim ]] || fail "there is no program $levelsim; build the release preset first"
[[ $rounds =~ ^[1-9][0-9]*$ ]] || fail "ROUNDS must be a whole number from 1, not '$rounds'"
for tool in spin gcc; do
  command -v "$tool" >/dev/null || fail "$tool is missing; on Debian: apt-get install $tool"
done

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$here/barrier.pml" "$work"
cd "$work"

# Runs a command with its output in NAME.log, and adds a line with its CPU seconds to NAME.times.
measure() {
  local name=$1 TIMEFORMAT='%3U %3S'
  shift
  { time "$@" >"$name.log" 2>&1; } 2>cpu || fail "$* failed: $(cat "$name.log")"
  awk '{ print $1 + $2 }' cpu >>"$name.times"
}

median() {
  sort -g "$1.times" | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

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
