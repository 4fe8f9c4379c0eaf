#!/bin/bash
# Usage: check.sh findings|machines|hour LEVELSIM
# Writes a page, adds reader.js and the case's script to it, and opens it in headless Chromium.
set -euo pipefail

case_name=$1
levelsim=$(realpath "$2")
here=$(dirname "$(realpath "$0")")
scenarios=$here/../../../scenarios
# shellcheck source=tests/integration/scratch.sh
source "$here/../scratch.sh"
need chromium

expected=1
case $case_name in
  findings) words=("$scenarios"/tutorial/*_broken.lua "$here/names.lua") ;;
  machines) words=("$scenarios/showcase/coop/naive.lua" --runs 2) expected=0 ;;
  hour)
    "$here/grid.sh" >grid.yaml
    cp "$here/hour.lua" .
    words=(hour.lua)
    ;;
  *) fail "there is no case '$case_name'" ;;
esac
status=0
"$levelsim" run "${words[@]}" --html page.html --json results.json >summary.txt || status=$?
[[ $status == "$expected" ]] || fail "levelsim exited with $status, not $expected"

size=$(wc -c <page.html)
echo "the page has $size bytes"
((size < 5000000)) || fail "that is over 5 MB"

{
  echo '<script>const results = '
  sed 's/</\\u003c/g' results.json
  echo ';'
  cat "$here/reader.js" "$here/$case_name.js"
  echo '</script>'
} >>page.html

flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync "--user-data-dir=$scratch/profile" "--window-size=1440,1000")
((EUID != 0)) || flags+=(--no-sandbox) # as root it will not start with its sandbox
chromium "${flags[@]}" --dump-dom "file://$scratch/page.html" >dom.html 2>browser.txt || fail "$(cat browser.txt)"

sed -n '/^<pre id="outcome">/,/<\/pre>/p' dom.html | sed 's/<[^>]*>//g' | tee outcome.txt
grep -q '^ok' outcome.txt || fail "the checks did not run"
! grep -q '^FAILED' outcome.txt
