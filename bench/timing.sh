# What the scripts that compare levelsim with its peers share.
# shellcheck shell=bash
export LC_ALL=C

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 2
}

# require PROGRAM DEBIAN_PACKAGE
require() {
  command -v "$1" >/dev/null || fail "$1 is missing; on Debian: apt-get install $2"
}

# start_comparison DEFAULT_ROUNDS [LEVELSIM [ROUNDS]]
# Sets `here`, `levelsim` and `rounds`, and moves to a folder that goes when the script ends.
start_comparison() {
  here=$(dirname "$(realpath "$0")")
  levelsim=$(realpath -m "${2:-$here/../../build/levelsim}")
  rounds=${3:-$1}
  [[ -f $levelsim && -x $levelsim ]] || fail "there is no program $levelsim; build the release preset first"
  [[ $rounds =~ ^[1-9][0-9]*$ ]] || fail "ROUNDS must be a whole number from 1, not '$rounds'"
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" || fail "cannot enter $work"
}

# Runs a command with its output in NAME.log, and adds a line with its CPU seconds to NAME.times.
measure() {
  local name=$1 TIMEFORMAT='%3U %3S'
  shift
  { time "$@" >"$name.log" 2>&1; } 2>cpu || fail "$* failed: $(cat "$name.log")"
  awk '{ print $1 + $2 }' cpu >>"$name.times"
}

median() {
  sort -g "$1.times" | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}
