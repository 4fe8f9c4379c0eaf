#!/usr/bin/env bash
# The replay files here were saved by version 0.1.0, and must give its digests in every later one.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
levelsim=$(realpath "$1")
# shellcheck source=tests/integration/scratch.sh
source "$here/../scratch.sh"
need jq

while read -r digest file; do
  "$levelsim" replay "$here/$file" --json result.json >/dev/null && fail "$file no longer has its finding"
  [[ $(jq -r '.scenarios[0].digest' result.json) == "$digest" ]] || fail "$file gives other events"
  rm result.json
done <"$here/digests.txt"
