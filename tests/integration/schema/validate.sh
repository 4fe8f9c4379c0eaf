#!/usr/bin/env bash
# validate.sh PROGRAM: every world that we ship fits the schema that `init` writes, and mistakes do not.
set -euo pipefail
program=$(realpath "$1") root=$(realpath "$(dirname "$0")/../../..")
# shellcheck source=tests/integration/scratch.sh
source "$root/tests/integration/scratch.sh"
need yq jsonschema

"$program" init >/dev/null
schema=.levelsim/world.schema.json

mapfile -t worlds < <(grep -rlE '^(scenes|extends):' --include '*.yaml' "$root/scenarios" "$root/bench" .)
((${#worlds[@]} > 20)) || fail "only ${#worlds[@]} worlds were found"
instances=()
while IFS= read -r json; do
  name=${worlds[${#instances[@]} / 2]#"$root"/}
  echo "$json" >"${name//\//_}.json"
  instances+=(--instance "${name//\//_}.json")
done < <(for world in "${worlds[@]}"; do echo ---; cat "$world"; done | yq --compact-output .)
((${#instances[@]} == 2 * ${#worlds[@]})) || fail "not every world was read"
jsonschema --error-format $'{file_name}: {error.json_path}: {error.message}\n' "${instances[@]}" "$schema"

yq . world.yaml >good.json
for mistake in '.scenes.mine.objetcs = 1' '.scenes.mine.size = 40' '.platform.frame.base = "8 MB"' \
  '.streaming.activation = "sliced"' '.volumes.near_mine.box.min = [1]' 'del(.start)'; do
  jq "$mistake" good.json >bad.json
  ! jsonschema --instance bad.json "$schema" 2>/dev/null || fail "the schema accepts $mistake"
done
