#!/bin/bash
# Generates a set of scenes and measures it in Godot, at once and sliced. Logs already in the folder are kept.
# Usage: measure.sh BUILD_FOLDER FOLDER SEED SCENES RUNS
set -euo pipefail

here=$(dirname "$0") build=$1 folder=$2 seed=$3 scenes=$4 runs=$5
export LANG=en_US.UTF-8

mkdir -p "$folder"
awk -v seed="$seed" -v count="$scenes" -f "$here/world.awk" >"$folder/once.yaml"
printf 'format: 1\nextends: once.yaml\nstreaming: {activation: {per_frame: 200}}\n' >"$folder/sliced.yaml"
if [[ ! -e $folder/measure.gd ]]; then
  "$here/../../core/adapters/godot3/demo/make_project.sh" "$build" "$folder" "$folder/once.yaml" --mixed >/dev/null
  cp "$here/measure.gd" "$folder"
fi

for run in $(seq "$runs"); do
  for mode in once sliced; do
    [[ -e $folder/$mode-$run.jsonl ]] && continue
    "$build/levelsim" bake "$folder/$mode.yaml" -o "$folder/world.levelsim" >/dev/null
    LOG=res://running.jsonl RUN=$run godot3-server --path "$folder" --fixed-fps 60 -s measure.gd >/dev/null
    mv "$folder/running.jsonl" "$folder/$mode-$run.jsonl"
  done
done
