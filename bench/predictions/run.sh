#!/bin/bash
# Calibrates on one set of scenes in Godot, predicts the worst frame of each scene of another, and measures it.
# Usage: run.sh [BUILD_FOLDER [FOLDER]]. Measurements already in FOLDER are used again.
set -euo pipefail

here=$(dirname "$0") build=$(realpath "${1:-build}")
folder=$(realpath -m "${2:-$build/predictions}") runs=10
calibration=$folder/calibration held_out=$folder/held_out

"$here/measure.sh" "$build" "$calibration" 1 24 $runs
"$here/measure.sh" "$build" "$held_out" 2 20 $runs
"$build/levelsim" calibrate "$calibration"/{once,sliced}-*.jsonl --world "$calibration/once.yaml" \
  --platform "$(realpath "$here")/bare.yaml" --rate 60 -o "$folder/godot.yaml"

# Prints the worst frame, in microseconds, of a run that brings one scene in.
predict() {
  local mode=$1 scene=$2
  cat >"$held_out/predict.lua" <<END
return { world = "$mode.yaml", run = function(sim) sim:wait_ready() sim:need("$scene") end }
END
  # A hitch is a finding, which is exit status 1.
  { "$build/levelsim" run "$held_out/predict.lua" --platform "$folder/godot.yaml" --out "$(mktemp -d -p "$folder")" \
    --json - 2>/dev/null || (($? == 1)); } | grep -o '"worst_us": *[0-9]*' | sed -n '1s/.*: *//p'
}

# Reads pairs of figures, and says how far the first of each is from the second.
summarise() {
  awk '{ print 100 * ($1 > $2 ? $1 - $2 : $2 - $1) / $2 }' | sort -g | awk -v what="$1" '
    { e[NR] = $1 }
    END { printf "%s: median %.1f%%, p90 %.1f%%, worst %.1f%%\n", what, (e[int((NR + 1) / 2)] + e[int(NR / 2) + 1]) / 2,
                 e[int((9 * NR + 9) / 10)], e[NR] }'
}

worst_frames() { awk -f "$here/worst_frames.awk" "$@"; }

for mode in once sliced; do
  printf '\n%-8s %8s %13s %12s\n' "$mode" objects predicted_us measured_us
  worst_frames "$held_out/$mode"-*.jsonl | while read -r scene measured; do
    objects=$(sed -n "s/.*$scene: {objects: \([0-9]*\).*/\1/p" "$held_out/once.yaml")
    predicted=$(predict "$mode" "$scene")
    printf '%-8s %8d %13d %12d\n' "$scene" "$objects" "$predicted" "$measured"
  done | tee "$folder/$mode.txt"
  awk '{ print $3, $4 }' "$folder/$mode.txt" | summarise "Error of the prediction"
  join <(worst_frames "$held_out/$mode"-*[13579].jsonl) <(worst_frames "$held_out/$mode"-*[02468].jsonl) |
    cut -d ' ' -f 2,3 | summarise "Odd runs against even runs"
done
