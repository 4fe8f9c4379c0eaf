#!/usr/bin/env bash
# Runs the examples of one page of the manual, in a scratch folder. docs/architecture.md has the convention.
set -uo pipefail

program=$(realpath "$1") page=$(realpath "$2")
root=$(realpath "$(dirname "$0")/../../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$scratch/work/build"
ln -s "$program" "$scratch/work/build/levelsim"
cp -r "$root"/{core,scenarios,bench,docs,tests} "$scratch/work"
PATH=$scratch/work/build:$PATH
cd "$scratch/work" || exit

failures=0 commands=0 line_number=0

complain() {
  echo "$page:$line_number: $1"
  failures=$((failures + 1))
}

run_command() {
  local expected=0 status
  [[ $1 =~ \#\ exits\ ([0-9]+) ]] && expected=${BASH_REMATCH[1]}
  commands=$((commands + 1))
  timeout 120 bash -c "$1" </dev/null >"$scratch/output" 2>&1
  status=$?
  ((status != expected)) || return 0
  complain "exit status $status, not $expected: $1"
  tail -n 20 "$scratch/output"
}

# A line that ends in a backslash goes on in the next.
pending=
take_command_line() {
  pending+=$1
  if [[ $1 == *\\ ]]; then
    pending+=$'\n'
    return
  fi
  [[ $pending =~ ^[[:space:]]*(#|$) ]] || run_command "$pending"
  pending=
}

in_block=false language='' file=''
open_block() {
  in_block=true language=${1%% *} file=
  [[ $1 =~ title=\"([^\"]+)\" ]] || return 0
  file=${BASH_REMATCH[1]}
  mkdir -p "$(dirname "$file")"
  : >"$file"
}

take_block_line() {
  if [[ -n $file ]]; then
    printf '%s\n' "$1" >>"$file"
  elif [[ $language == sh || -n $pending ]]; then
    take_command_line "$1"
  elif [[ $language == console && $1 == '$ '* ]]; then
    take_command_line "${1#\$ }"
  elif [[ $language =~ ^(|bash|shell)$ && $1 =~ ^(\$\ )?(build/)?levelsim\  ]]; then
    complain "mark this block as sh or console to have it run, or as text: $1"
  fi
}

while IFS= read -r line || [[ -n $line ]]; do
  line_number=$((line_number + 1))
  if $in_block; then
    if [[ $line =~ ^\ *\`\`\`\ *$ ]]; then in_block=false; else take_block_line "${line#"$indent"}"; fi
  elif [[ $line =~ ^(\ *)\`\`\`(.*)$ ]]; then
    indent=${BASH_REMATCH[1]}
    open_block "${BASH_REMATCH[2]}"
  elif [[ $line =~ ^\<!--\ run:\ (.*)\ --\>$ ]]; then
    run_command "${BASH_REMATCH[1]}"
  fi
done <"$page"
$in_block && complain "a block is never closed"

echo "$commands commands, $failures failures"
((failures == 0))
