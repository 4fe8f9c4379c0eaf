#!/bin/bash
# core in real Godot. Frames have a fixed length and their costs are CPU time, so a busy machine changes nothing.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd) build=$1
demo=$here/../../../core/adapters/godot3/demo
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
export HOME=$project LANG=en_US.UTF-8

play() {
  godot3-server --path "$project" --fixed-fps 10 -s game.gd "$@" 2>&1 | grep -v '^Godot Engine\|^ *$'
}
check() {
  "$build/levelsim" check "$project/game.jsonl" --world "$demo/world.yaml" --core --strict
}

"$demo/make_project.sh" "$build" "$project"

echo "The engine's own tree holds what the world says at each point, and the log passes."
play | diff "$here/story.txt" -
for event in moved unloaded placed scene_reset frames; do grep -q "\"event\":\"$event\"" "$project/game.jsonl"; done
check

echo "A gate that never reports locks the restart."
play --silent | diff <(sed 's/140 reset/0 reset/' "$here/story.txt") -
status=0
check >"$project/report.txt" || status=$?
cat "$project/report.txt"
[[ $status == 1 ]]
grep -q 'soft_lock.*gate' "$project/report.txt"

echo "Slicing by time gives the same story."
"$build/levelsim" bake "$demo/world.yaml" --set 'streaming.activation={budget: 1ms, batch: 100}' \
  -o "$project/world.levelsim"
play | diff "$here/story.txt" -
