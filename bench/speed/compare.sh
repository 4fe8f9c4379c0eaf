#!/usr/bin/env bash
# Times whole levelsim commands and the peers, in turns, and prints each speed as a ratio to its plain case.
# The peers leave their start-up out.
# Usage: bench/speed/compare.sh [LEVELSIM [ROUNDS]]
set -euo pipefail
# shellcheck source=bench/timing.sh
source "$(dirname "$0")/../timing.sh"
start_comparison 7 "$@"
root=$here/../..

require g++ g++
g++ -std=c++17 -O2 "$here/peers/bare.cpp" -o bare
g++ -std=c++17 -O2 "$here/peers/systemc.cpp" -o systemc -lsystemc ||
  fail "the SystemC model did not build; on Debian: apt-get install libsystemc-dev"

# The drivers are the manual's own, unchanged.
for file in near.c near.lua; do
  sed -n "/^\`\`\`.* title=\"$file\"/,/^\`\`\`\$/p" "$root/docs/reference/drivers.md" | sed '1d;$d' >"$file"
done
cc -shared -fPIC -I "$root/core/include" near.c -o near.so
"$levelsim" init game >/dev/null

# How much each case does in a turn: runs, or simulated hours.
declare -A runs=([core]=3000 [c_driver]=600 [lua_driver]=80 [showcase]=1000)
declare -A hours=([plain]=200 [calibrated]=200 [bare]=1000 [systemc]=150)

# play NAME RUNS SCENARIO [OPTION...]
play() {
  local name=$1 count=$2
  shift 2
  measure "$name" "$levelsim" run "$@" --runs "$count" --jobs 1
}

# measure_peer NAME SIMULATED_SECONDS COMMAND...
# A peer must agree with the bare loop on every load, activation and unload.
measure_peer() {
  local name=$1 seconds=$2 loads checksum cpu
  shift 2
  "$@" >"$name.log" 2>&1 || fail "$name failed: $(cat "$name.log")"
  read -r _ loads checksum cpu < <(grep '^RESULT' "$name.log") || fail "$name gave no result"
  [[ -e $name.times || $(./bare "$seconds") == "RESULT $loads $checksum "* ]] || fail "$name disagrees with the bare loop"
  echo "$cpu" >>"$name.times"
}

find_and_shrink() {
  rm -rf out
  "$levelsim" fuzz game/world.yaml --driver "$here/scenarios/_last_player.lua" --runs 3 --jobs 1 || (($? == 1))
  grep -q 'shrunk to' shrinking.log
}

short_roam=$root/scenarios/drivers/short_roam.lua
for ((round = 0; round < rounds; round++)); do
  play core "${runs[core]}" "$short_roam"
  play c_driver "${runs[c_driver]}" "$short_roam" --driver near.so
  play lua_driver "${runs[lua_driver]}" "$short_roam" --driver near.lua
  play showcase "${runs[showcase]}" "$root/scenarios/showcase/open_world/cured.lua"
  play plain "${hours[plain]}" "$here/scenarios/walk.lua"
  play calibrated "${hours[calibrated]}" "$here/scenarios/walk.lua" --set platform.frame.spread=1ms \
    --set 'streaming.activation={budget: 2ms}' --set 'players.viewpoint=[0, 0, 1.7]'
  for peer in bare systemc; do
    measure_peer $peer $((hours[$peer] * 3600)) ./$peer $((hours[$peer] * 3600))
  done
done
measure shrinking find_and_shrink

# row LABEL NAME AMOUNT [BASE_NAME BASE_AMOUNT]
row() {
  awk -v label="$1" -v amount="$3" -v cpu="$(median "$2")" -v base_amount="${5:-}" -v base_cpu="${4:+$(median "$4")}" '
    BEGIN { rate = amount / cpu; printf "%-46s %12.0f", label, rate
            if (base_cpu) { ratio = rate / (base_amount / base_cpu)
                            printf (ratio < 0.4 ? "   1/%.1f" : "   %.2f"), (ratio < 0.4 ? 1 / ratio : ratio) }
            print "" }'
}
heading() { printf '\n%-46s %12s   %s\n' "$@"; }

echo "Medians of $rounds turns, in CPU time on one core"
heading "Runs" "a second" "against core"
row "short_roam.lua, core" core "${runs[core]}"
row "short_roam.lua, the manual's C driver" c_driver "${runs[c_driver]}" core "${runs[core]}"
row "short_roam.lua, the manual's Lua driver" lua_driver "${runs[lua_driver]}" core "${runs[core]}"
row "showcase/open_world/cured.lua, core" showcase "${runs[showcase]}" core "${runs[core]}"

heading "Simulated seconds of walk.lua" "a second" "against plain"
plain=(plain $((hours[plain] * 3600)))
row "levelsim, plain" "${plain[@]}"
row "levelsim, calibrated" calibrated $((hours[calibrated] * 3600)) "${plain[@]}"
row "SystemC, with no checks" systemc $((hours[systemc] * 3600)) "${plain[@]}"
row "A bare C++ loop" bare $((hours[bare] * 3600)) "${plain[@]}"
if command -v godot3-server >/dev/null; then
  cp -r "$here/peers/godot" .
  measure_peer godot 60 env SIM_SECONDS=60 godot3-server --path godot --fixed-fps 60 -s model.gd
  row "Godot 3, headless (one turn)" godot 60 "${plain[@]}"
fi

printf '\nFinding and shrinking a bug in three runs of a Lua driver: %s CPU seconds\n' "$(median shrinking)"
