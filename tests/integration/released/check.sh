#!/usr/bin/env bash
# The replays and results here were written by version 0.2.0, and must keep their findings in every later one.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
levelsim=$(realpath "$1")
# shellcheck source=tests/integration/scratch.sh
source "$here/../scratch.sh"
need jq

for file in "$here"/replays/*.yaml; do
  "$levelsim" replay "$file" --json replayed.json >/dev/null && fail "$file passes"
  jq -e '.scenarios[0].notes == []' replayed.json >/dev/null || fail "$file no longer has its finding or its choices"
done

findings() { jq -c '[.scenarios[0].findings[] | [.kind, .subject, .severity, .count, .seed]]' "$1"; }
"$levelsim" merge "$here"/shard_?.json --json merged.json >/dev/null && fail "the merged shards pass"
[[ $(findings merged.json) == "$(findings "$here/whole.json")" ]] || fail "the shards merge to other findings"
"$levelsim" compare "$here/whole.json" merged.json >/dev/null || fail "the merged shards compare as worse"
"$levelsim" run "$here/walk.lua" --seed 101 --runs 40 --baseline "$here/whole.json" >/dev/null ||
  fail "the results no longer serve as a baseline"
