#!/bin/bash
# Prints a world of 40 by 25 scenes. Every 97th is too large to arrive in time, and one takes a whole frame.
# No two frames cost the same, so an hour does not fit in the page and has to be thinned.
set -euo pipefail

cat <<'YAML'
format: 1
start: s20_12
platform:
  frame: {rate: 60, base: 10ms, spread: 2ms}
  disk: {latency: 10ms, bandwidth: 100MB/s}
  costs: {object: 10us, destroy: 2us}
streaming: {activation: {per_frame: 200}}
players: {speed: 8}
scenes:
YAML
volumes=""
for ((i = 0; i < 1000; i++)); do
  x=$((i % 40)) y=$((i / 40))
  name=s${x}_$y size=$((i % 97 == 0 ? 600 : 20)) sliced=true
  [[ $name != s21_12 ]] || sliced=false
  echo "  $name: {bounds: {min: [$((x * 100)), $((y * 100))], max: [$((x * 100 + 100)), $((y * 100 + 100))]}," \
    "size: ${size}MB, objects: $((1500 + i)), sliced: $sliced}"
  volumes+="  near_$name: {scenes: [$name], box: {min: [$((x * 100 - 40)), $((y * 100 - 40))],"
  volumes+=" max: [$((x * 100 + 140)), $((y * 100 + 140))]}}"$'\n'
done
printf 'volumes:\n%s' "$volumes"
