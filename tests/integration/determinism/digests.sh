#!/usr/bin/env bash
# Runs the suite, and holds the digest of each scenario to the one in scenarios/digests.txt, or pins them anew.
# Usage: tests/integration/determinism/digests.sh check|pin [LEVELSIM]
set -euo pipefail

root=$(realpath "$(dirname "$0")/../../..")
levelsim=$(realpath "${2:-$root/build/levelsim}")
pinned=$root/scenarios/digests.txt
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# digests FOLDER SUITE [OPTION...]
# A line for each scenario. The suite must pass.
digests() {
  local folder=$1 suite=$2
  shift 2
  rm -f "$work/result.json"
  (cd "$folder" && "$levelsim" run "$suite" --json "$work/result.json" "$@" >"$work/said") || {
    cat "$work/said" >&2
    exit 1
  }
  jq -r --arg suite "$suite/" '.scenarios[] | "\(.digest)  \(.path | ltrimstr($suite))"' "$work/result.json"
}

# check CIRCUMSTANCES FOLDER SUITE [OPTION...]
check() {
  local circumstances=$1
  shift
  digests "$@" >"$work/found"
  if ! diff "$pinned" "$work/found"; then
    echo "With $circumstances, the digests (>) are not the pinned ones (<)."
    echo "If a scenario is new, or was meant to change: tests/integration/determinism/digests.sh pin"
    exit 1
  fi
  echo "With $circumstances, all $(wc -l <"$pinned") digests are as pinned."
}

case ${1:-} in
  pin)
    digests "$root" scenarios >"$work/found"
    cp "$work/found" "$pinned"
    ;;
  check)
    LC_ALL=C check "one job" "$root" scenarios --jobs 1
    check "three jobs" "$root" scenarios --jobs 3
    check "no skipping" "$root" scenarios --no-skip
    check "an absolute path from another folder" "$work" "$root/scenarios"
    mkdir "$work/ein Ordner ü"
    cp -r "$root/scenarios" "$work/ein Ordner ü/suite"
    check "a copy in a folder with an awkward name" "$work/ein Ordner ü" suite
    # Turkish has a decimal comma, and its own idea of the capital of i.
    localedef -i tr_TR -f UTF-8 "$work/tr_TR.UTF-8"
    printf '#!/bin/sh\nLOCPATH=%q LC_ALL=tr_TR.UTF-8 exec %q "$@"\n' "$work" "$levelsim" >"$work/turkish"
    chmod +x "$work/turkish"
    levelsim=$work/turkish check "a Turkish locale" "$root" scenarios
    ;;
  *)
    echo "usage: $0 check|pin [LEVELSIM]" >&2
    exit 2
    ;;
esac
