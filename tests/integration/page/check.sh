#!/bin/bash
# Usage: check.sh CASE chromium|firefox LEVELSIM
# Writes a page, adds reader.js and the case's script to it, and opens it in a headless browser.
set -euo pipefail

case_name=$1 browser=$2
levelsim=$(realpath "$3")
here=$(dirname "$(realpath "$0")")
scenarios=$here/../../../scenarios
# shellcheck source=tests/integration/scratch.sh
source "$here/../scratch.sh"

# Each browser is kept off the network, and prints what the page logs.
mkdir profile
case $browser in
  chromium)
    command=(chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
      --disable-component-update --disable-sync --enable-logging=stderr --user-data-dir=profile "--window-size=1440,1000")
    ((EUID != 0)) || command+=(--no-sandbox) # as root it will not start with its sandbox
    ;;
  firefox)
    cp "$here/firefox_settings.js" profile/user.js
    export HOME=$scratch MOZ_HEADLESS_WIDTH=1440 MOZ_HEADLESS_HEIGHT=1000
    command=(firefox-esr --headless --offline --no-remote --profile profile --width 1440 --height 1000)
    ;;
  *) fail "there is no browser '$browser'" ;;
esac
need "${command[0]}"

expected=1 opened=page.html
case $case_name in
  findings) words=(run "$scenarios"/tutorial/*_broken.lua "$here/names.lua") ;;
  suite) words=(run "$scenarios/tutorial" "$here/crowd.lua") expected=0 ;;
  machines) words=(run "$scenarios/showcase/coop/naive.lua" --runs 2) expected=0 ;;
  worst) words=(worst "$scenarios/tutorial/valley.yaml" --runs 8 --set streaming.activation=all_at_once) ;;
  rooms)
    "$here/rooms.sh" >rooms.yaml
    cp "$here/rooms.lua" .
    words=(fuzz rooms.lua --runs 3)
    ;;
  phone)
    # No browser's window can be this narrow, but a frame can.
    words=(run "$scenarios/showcase/coop/naive.lua" --runs 1) expected=0 opened=phone.html
    echo '<iframe src="page.html" width="390" height="800"></iframe>' >phone.html
    ;;
  hour)
    "$here/grid.sh" >grid.yaml
    cp "$here/hour.lua" .
    words=(run hour.lua)
    ;;
  game)
    export XDG_CACHE_HOME=$scratch/cache GODOT=${GODOT:-godot4}
    need "$GODOT"
    words=(run "$scenarios/_godot/pause_at_the_door.lua" --runs 1)
    ;;
  *) fail "there is no case '$case_name'" ;;
esac
status=0
"$levelsim" "${words[@]}" --html page.html --json results.json >summary.txt || status=$?
[[ $status == "$expected" ]] || fail "levelsim exited with $status, not $expected"

size=$(wc -c <page.html)
echo "the page has $size bytes"
((size < 5000000)) || fail "that is over 5 MB"

{
  echo '<script>const results = '
  sed 's/</\\u003c/g' results.json
  echo ';'
  cat "$here/reader.js" "$here/$case_name.js"
  echo 'runTests();</script>'
} >>page.html

# A browser does not end by itself. `timeout` passes a signal on to all the browser's processes.
: >browser.txt
timeout --kill-after 10 200 "${command[@]}" "file://$scratch/$opened" >browser.txt 2>&1 &
watcher=$!
until grep -q 'outcome: done' browser.txt || ! kill -0 "$watcher" 2>/dev/null; do sleep 0.2; done
kill "$watcher" 2>/dev/null || true
wait "$watcher" || true
# Its other processes may still be writing to the profile.
for _ in {1..50}; do
  kill -0 -- "-$watcher" 2>/dev/null || break
  sleep 0.1
done

sed -n 's/.*outcome: \(.*\) ;;.*/\1/p' browser.txt | tee outcome.txt
grep -q '^done' outcome.txt || fail "the checks did not end: $(cat browser.txt)"
! grep -q '^FAILED' outcome.txt
