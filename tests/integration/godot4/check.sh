#!/usr/bin/env bash
# check.sh PART PROGRAM: real games in the Godot 4 that GODOT names.
set -euo pipefail
part=$1 program=$(realpath "$2") here=$(realpath "$(dirname "$0")")
root=$(realpath "$here/../../..")
PATH=$(dirname "$program"):$PATH
# shellcheck source=tests/integration/scratch.sh
source "$here/../scratch.sh"
export XDG_CACHE_HOME=$scratch/cache GODOT=${GODOT:-godot4}

case $part in
  manual)
    need "$GODOT" yq
    # The page's own test must not need the engine, so its examples are marked as text.
    for page in tutorials/godot.md reference/games.md; do
      # shellcheck disable=SC2016  # the backticks are Markdown's
      sed 's/^```text godot$/```console/' "$root/docs/$page" >page.md
      "$here/../manual/run_page.sh" "$program" page.md
    done
    cp -r "$root/scenarios/_godot/tower" game
    cp "$root/scenarios/_godot/fixed/"* game
    recipe=$(yq --raw-output '.jobs[].steps[] | select(.name == "Search").run' "$root/docs/recipes/godot.yml")
    GITHUB_STEP_SUMMARY=summary.md expect 0 "1 passed" sh -ec "${recipe/--runs 200/--runs 2}"
    ;;
  habits)
    need "$GODOT"
    cp -r "$here/habits" .
    expect 0 ", 0 failed" levelsim run habits
    # Every scenario's first run is played twice, and a difference would be a warning.
    ! grep nondeterminism output || fail "a run did not repeat"
    grep -q "the engine died of SIG.* (habits.gd:" output || fail "the crash has no line"
    expect 0 ", 0 failed" levelsim run habits/surroundings.lua --runs 1 --events events.jsonl
    grep -q '"logged".*the veil is ready' events.jsonl || fail "the game's print is no event"
    diff -r habits "$here/habits" || fail "the project has changed"
    ;;
  types)
    need "$GODOT"
    mkdir -p agent/addons
    cp -r "$root/sim/game/godot/agent" agent/addons/levelsim_agent
    cp "$here/types/"* agent
    export XDG_DATA_HOME=$scratch XDG_CONFIG_HOME=$scratch
    "$GODOT" --headless --path agent --import >/dev/null 2>&1
    expect 0 "all scripts compile" "$GODOT" --headless --path agent --script compile_all.gd
    ! grep ERROR output || fail "the agent has warnings"
    ;;
  refusals)
    mkdir game
    expect 2 "has no project.godot" levelsim fuzz --game game
    printf 'config_version=5\n[application]\nrun/main_scene="res://a.tscn"\n' >game/project.godot
    expect 2 "'./missing' cannot be run; levelsim needs" levelsim fuzz --game game --engine ./missing
    printf '#!/bin/sh\necho 4.2.1.stable\n' >old && chmod +x old
    expect 2 "GODOT: './old' is Godot 4.2.1.stable" env GODOT=./old levelsim fuzz --game game
    sed 's/4.2.1/4.6/' old >new && chmod +x new
    printf '[gd_scene]\n[ext_resource path="res://A.cs"]\n' >game/a.tscn
    expect 2 "game/a.tscn:2: this uses a C# script" levelsim fuzz --game game --engine ./new
    expect 2 "unknown key 'playr'" levelsim fuzz --game game --engine ./new --set playr=Hero
    sed -i 's/version=5/version=4/' game/project.godot
    expect 2 "a project of Godot 3" levelsim fuzz --game game --engine ./new
    ;;
  *) fail "unknown part '$part'" ;;
esac
