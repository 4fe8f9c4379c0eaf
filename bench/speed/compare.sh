#!/usr/bin/env bash
# Times levelsim and its peers on one workload, in turns, and prints simulated seconds per CPU second.
# levelsim's time is that of its whole command; the peers leave their start-up out.
# Usage: bench/speed/compare.sh [LEVELSIM [ROUNDS]]
set -euo pipefail
# shellcheck source=bench/timing.sh
source "$(dirname "$0")/../timing.sh"
start_comparison 25 "$@"
require g++ g++

g++ -std=c++17 -O2 "$here/peers/bare.cpp" -o bare
g++ -std=c++17 -O2 "$here/peers/systemc.cpp" -o systemc -lsystemc ||
  fail "the SystemC model did not build; on Debian: apt-get install libsystemc-dev"

declare -A seconds=([levelsim]=$((300 * 3600)) [bare]=$((1000 * 3600)) [systemc]=$((150 * 3600)) [godot]=60)
declare -A loads

# Runs a peer, which must agree with the bare loop on every load, activation and unload.
measure_peer() {
  local name=$1 checksum cpu
  shift
  "$@" >"$name.log" 2>&1 || fail "$name failed: $(cat "$name.log")"
  read -r _ "loads[$name]" checksum cpu < <(grep '^RESULT' "$name.log") || fail "$name gave no result"
  [[ -e $name.times || $(./bare "${seconds[$name]}") == "RESULT ${loads[$name]} $checksum "* ]] ||
    fail "$name disagrees with the bare loop"
  echo "$cpu" >>"$name.times"
}

walk=("$levelsim" run "$here/scenarios/walk.lua" --jobs 1)
for ((round = 0; round < rounds; round++)); do
  measure levelsim "${walk[@]}" --runs $((seconds[levelsim] / 3600))
  measure_peer bare ./bare "${seconds[bare]}"
  measure_peer systemc ./systemc "${seconds[systemc]}"
done
first_hour=$("${walk[@]}" --runs 1 --events - 2>/dev/null | grep -c '"load_requested"')
loads[levelsim]=$((first_hour * seconds[levelsim] / 3600))
if command -v godot3-server >/dev/null; then
  cp -r "$here/peers/godot" .
  measure_peer godot env SIM_SECONDS="${seconds[godot]}" godot3-server --path godot --fixed-fps 60 -s model.gd
else
  echo "Godot is left out; on Debian: apt-get install godot3-server"
fi

echo "Median of $rounds (Godot runs once)"
printf '%-9s %22s %14s %16s\n' '' 'simulated s per CPU s' 'loads an hour' 'levelsim / this'
for name in levelsim bare systemc godot; do
  [[ ! -e $name.times ]] || echo "$name ${seconds[$name]} $(median "$name") ${loads[$name]}"
done | awk '{ rate = $2 / $3; if (NR == 1) ours = rate
              printf "%-9s %22.0f %14.0f %16.2f\n", $1, rate, $4 * 3600 / $2, ours / rate }'
