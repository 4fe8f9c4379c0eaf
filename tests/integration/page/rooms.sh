#!/bin/bash
# Prints a y-down world of 6 by 6 rooms whose long names differ only at the end. One room is too large to arrive in
# time.
set -euo pipefail

cat <<'YAML'
format: 1
start: castle_east_wing_guard_room_0_0
layout: {y_down: true}
platform:
  frame: {rate: 50, base: 10ms}
  disk: {latency: 10ms, bandwidth: 100MB/s}
players: {speed: 10}
scenes:
YAML
volumes=""
for ((i = 0; i < 36; i++)); do
  x=$((i % 6)) y=$((i / 6))
  name=castle_east_wing_guard_room_${x}_$y
  echo "  $name: {bounds: {min: [$((x * 50)), $((y * 40))], max: [$((x * 50 + 50)), $((y * 40 + 40))]}," \
    "size: $((i == 3 ? 300 : 1))MB}"
  volumes+="  near_${x}_$y: {scenes: [$name], box: {min: [$((x * 50 - 10)), $((y * 40 - 10))],"
  volumes+=" max: [$((x * 50 + 60)), $((y * 40 + 50))]}}"$'\n'
done
printf 'volumes:\n%s' "$volumes"
