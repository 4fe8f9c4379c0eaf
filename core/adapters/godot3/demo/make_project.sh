#!/bin/bash
# Makes a Godot project that is ready to run: the demo, the built add-on, a baked world and scenes to match.
set -euo pipefail

if (($# < 2)); then
  echo "Usage: $0 BUILD_FOLDER PROJECT_FOLDER [WORLD [--mixed]]" >&2
  exit 2
fi
demo=$(dirname "$0") build=$1 project=$2

mkdir -p "$project"
cp -r "$demo"/{project.godot,*.gd} "$build/godot3/addons" "$project"
"$build/levelsim" bake "${3:-$demo/world.yaml}" -o "$project/world.levelsim"
LANG=en_US.UTF-8 godot3-server --path "$project" -s make_scenes.gd "${@:4}"
