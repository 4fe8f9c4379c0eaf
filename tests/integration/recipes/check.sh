#!/usr/bin/env bash
# check.sh RECIPE PROGRAM: a recipe's own commands give the results of the whole campaign.
set -euo pipefail
recipe=$1 here=$(realpath "$(dirname "$0")")
PATH=$(dirname "$(realpath "$2")"):$PATH
recipes=$here/../../../docs/recipes
# shellcheck source=tests/integration/scratch.sh
source "$here/../scratch.sh"

# It has a finding, so that the shards' exit status 1 is met too.
levelsim init scenarios >/dev/null
sed -i 's/ticket:done()/if sim:chance(0.95) then ticket:done() end/' scenarios/walk.lua

# The command must fail as the whole campaign does, and leave its results in out/results.json.
expect_whole_campaign() {
  local status=0
  "$@" || status=$?
  ((status == 1)) || fail "the exit status is $status, not 1"
  levelsim fuzz scenarios --json whole.json >/dev/null || true
  sed -E 's/-shard[0-9]+of[0-9]+//g' out/results.json | diff - whole.json
}

case $recipe in
  actionlint)
    need actionlint
    actionlint "$recipes/github-actions.yml" "$recipes/godot.yml"
    ;;
  github)
    need yq
    step() { yq --raw-output ".jobs[].steps[] | select(.name == \"$1\").run" "$recipes/github-actions.yml"; }
    for shard in 1 2 3 4; do SHARD=$shard SHARDS=4 sh -ec "$(step Search)"; done
    GITHUB_STEP_SUMMARY=summary.md expect_whole_campaign sh -ec "$(step Merge)"
    ;;
  gitlab)
    need yq
    script() { yq --raw-output ".\"$1\".script[]" "$recipes/gitlab-ci.yml"; }
    for shard in 1 2 3 4; do CI_NODE_INDEX=$shard CI_NODE_TOTAL=4 sh -ec "$(script levelsim-shard)"; done
    expect_whole_campaign sh -ec "$(script levelsim-merge)"
    ;;
  slurm)
    need slurmctld slurmd sbatch munged ip
    # A network of its own takes a privilege, which no installing can give.
    unshare --net --uts true || exit 77
    expect_whole_campaign unshare --net --uts "$here/with_slurm.sh" "$recipes/slurm.sh" 4 out fuzz scenarios
    ;;
  *) fail "unknown recipe '$recipe'" ;;
esac
