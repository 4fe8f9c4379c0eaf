#!/usr/bin/env bash
# long_replay.sh PROGRAM: a replay with too many choices is refused before they take memory. It is no unit test,
# because a sanitizer needs more address space than the limit allows.
set -euo pipefail
levelsim=$(realpath "$1")
# shellcheck source=tests/integration/scratch.sh
source "$(dirname "$0")/../scratch.sh"

"$levelsim" init . >/dev/null
echo 'return { world = "world.yaml", run = function(sim) sim:check(false, "no") end }' >s.lua
! "$levelsim" fuzz s.lua --runs 1 >/dev/null || fail "the scenario passed"
sed '/^choices:/,$d' out/*.yaml >saved

ulimit -v 200000
for choices in '{a: [{draws: 0*19000000}, {draws: 0*19000000}]}' \
  '{a: [{step: n=1, times: 19000000}], b: [{step: n=1, times: 19000000}]}'; do
  { cat saved && echo "choices: $choices"; } >out/long.yaml
  status=0
  "$levelsim" replay out/long.yaml 2>said || status=$?
  ((status == 2)) || fail "status $status for $choices"
  grep "there are more than 20000000 choices" said || fail "$(cat said)"
done
