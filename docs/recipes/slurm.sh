#!/usr/bin/env bash
# Runs one campaign as a Slurm job array, waits for it, and merges the shards. It exits as `merge` does.
#
#   slurm.sh SHARDS FOLDER fuzz scenarios --runs 100000
#
# FOLDER must be new. The nodes must see it, the working folder and levelsim at the same paths.
set -euo pipefail

if [[ ${1:-} == --task ]]; then
  folder=$2
  shift 2
  # Status 1 means findings, and merge gives the verdict on those.
  levelsim "$@" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --out "$folder" --json "$folder/shard-$SLURM_ARRAY_TASK_ID.json" || (($? == 1))
  exit
fi

shards=${1:?usage: slurm.sh SHARDS FOLDER COMMAND [ARGUMENT...]}
folder=${2:?usage: slurm.sh SHARDS FOLDER COMMAND [ARGUMENT...]}
shift 2
mkdir "$folder"
sbatch --wait --job-name levelsim --array "1-$shards" --cpus-per-task "${CPUS_PER_SHARD:-1}" \
  --output "$folder/shard-%a.log" "$0" --task "$folder" "$@" ||
  echo "a shard broke; see $folder/shard-*.log" >&2
levelsim merge "$folder"/shard-*.json --json "$folder/results.json" --junit "$folder/results.xml"
