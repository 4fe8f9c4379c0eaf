#!/bin/bash
# Builds drivers as a studio would, and gives them to the program.   check.sh PART LEVELSIM
set -euo pipefail
here=$(dirname "$(realpath "$0")")
root=$here/../../..
examples=$root/scenarios/drivers
levelsim=$(realpath "$2")
# shellcheck source=tests/integration/scratch.sh
source "$here/../scratch.sh"

fail() {
  cat out.txt err.txt
  echo "FAILED: $*"
  exit 1
}

# expect STATUS TEXT ARGUMENTS...
expect() {
  local wanted=$1 text=$2 status=0
  shift 2
  "$levelsim" "$@" > out.txt 2> err.txt || status=$?
  [ "$status" = "$wanted" ] || fail "levelsim $* exited with $status, not $wanted"
  grep -qE -- "$text" out.txt err.txt || fail "levelsim $* did not say '$text'"
}

# Not by lines, since those of two processes can run together.
times_said() { grep -o "$1" err.txt | wc -l; }

moody() {
  local name=$1
  shift
  cc -std=c99 -Wall -Wextra -Wpedantic -Werror -shared -fPIC -I "$root/core/include" "$@" "$here/moody.c" \
    -o "$name.so"
}

# scenario BODY
scenario() {
  echo "return { world = '$examples/road.yaml', runs = 8, run = function(sim) $1 end }" > s.lua
}

cpp_example() {
  c++ -shared -fPIC -O2 -I "$root/core/include" "$examples/cpp/driver.cpp" -o buggy.so
  c++ -shared -fPIC -O2 -I "$root/core/include" -DSTREAMER_FIXED "$examples/cpp/driver.cpp" -o fixed.so
  expect 1 "error unloaded_in_use" run "$examples/road.yaml" --driver buggy.so --runs 2
  expect 0 "1 passed" run "$examples/road.yaml" --driver fixed.so --runs 16
}

lua_example() {
  local world=$root/scenarios/tutorial/puzzle.yaml
  expect 1 "error lost_request" fuzz "$world" --driver "$examples/_lua/buggy.lua" --runs 4
  local replays=(out/*-lost_request-*.yaml)
  expect 1 "! lost_request" replay "${replays[0]}"
  expect 0 "the finding is gone" replay "${replays[0]}" --driver "$examples/_lua/fixed.lua"
  expect 0 "1 passed" fuzz "$world" --driver "$examples/_lua/fixed.lua" --runs 16
}

bad_libraries() {
  scenario "local p = sim:join('p1') sim:wait('5s') if sim:chance(0.3) then p:teleport('port') end"
  local kind mood
  while read -r kind mood; do
    rm -rf out
    moody d "-DMOOD=$mood"
    expect 1 "saved with .* replay out/" fuzz s.lua --driver d.so --runs 8
    grep -qE "8 runs" out.txt || fail "runs were lost"
    expect 1 "! $kind" replay "$(grep -om 1 "out/s-$kind-.*yaml" out.txt)"
  done << 'END'
driver_crash *nowhere = 1
driver_crash exit(3)
driver_hang for (;;) sleep(1)
driver_misuse host->read(host, 99)
driver_misuse host->command(host, NULL)
END
  moody d "-DMOOD=*nowhere = 1"
  expect 1 'SIGSEGV in tick, at d\.so\+0x' run s.lua --driver d.so
  expect 1 '"bound_us": ?null' worst s.lua --driver d.so --runs 20 --json -
  expect 1 driver_crash explore s.lua --driver d.so

  moody d "-DMOOD=host->command(host, &(levelsim_command){.kind = LEVELSIM_CMD_VOLUME_TESTS, .per_frame = getpid()})"
  expect 1 "nondeterminism.*was first" run s.lua --driver d.so --seed 2 --runs 1

  # A global that is set when the library is loaded differs between a run and its rerun.
  echo '#include <unistd.h>
        static int seed; __attribute__((constructor)) static void sow(void) { seed = getpid(); }' > seed.h
  moody d -D_POSIX_C_SOURCE=200809L -include seed.h \
    "-DMOOD=host->command(host, &(levelsim_command){.kind = LEVELSIM_CMD_VOLUME_TESTS, .per_frame = seed})"
  expect 1 "nondeterminism.*was first" run s.lua --driver d.so --seed 2 --runs 1

  moody d -DVERSION=7
  expect 2 "d.so: it was built for version 7" run s.lua --driver d.so
  moody d -Dlevelsim_get_driver=other
  expect 2 "does not export levelsim_get_driver" run s.lua --driver d.so
  expect 2 "no such file" run s.lua --driver missing.so
}

globals() {
  scenario "print('the scenario speaks') sim:join('p1') sim:wait(sim:int(1, 5) .. 's')
            sim:check(sim:save('a'), 'saved') sim:power_cut() sim:wait('5s') sim:check(sim:restore('a'), 'restored')"
  moody d
  expect 0 '"passed": ?true' run s.lua --driver d.so --jobs 1 --json -
  ! grep -q speaks out.txt || fail "what was printed is in the JSON"
  [ "$(times_said 'the scenario speaks')" = 8 ] || fail "the scenario was not heard once a run"
  [ "$(times_said 'the driver speaks')" = 16 ] || fail "the driver was not heard once an instance"
  mv out.txt first.txt
  expect 0 digest run s.lua --driver d.so --jobs 3 --json -
  cmp first.txt out.txt || fail "the jobs changed the result"
  expect 0 "1 passed" run s.lua --driver d.so --runs 2 --save-dir saves
  [ "$(find saves -mindepth 1 -maxdepth 1 | wc -l)" = 2 ] || fail "there is not one folder of saves a run"
}

network() {
  scenario "sim:join('p1') sim:join('p2', { remote = true }) sim:join('p3', { remote = true })
            sim:wait('5s') sim:restart() sim:wait_ready() sim:player('p2'):leave() sim:wait('1s')"
  moody d
  expect 0 "1 passed" run s.lua --driver d.so
  [ "$(times_said 'the driver speaks')" = 24 ] || fail "there was not one instance for each machine"
}

# Each teleport takes the driver real time, so the shrinking is still under way when its progress shows.
interrupted_shrinking() {
  need script
  scenario "local p, sum = sim:join('p1'), 0
            for _ = 1, 60 do
              local n = sim:int(0, 999) sum = sum + n
              if n > 0 then p:teleport('port') sim:wait('1s') end
            end
            sim:check(sum < 9000, 'small sum')"
  moody d "-DMOOD=nanosleep(&(struct timespec){0, 3000000}, NULL)" -D_POSIX_C_SOURCE=200809L -include time.h
  mkfifo keys
  touch out.txt err.txt
  TERM=xterm script -qefc "exec '$levelsim' fuzz s.lua --driver d.so --runs 1 --json result.json" /dev/null \
    < keys > out.txt &
  exec 3> keys
  until grep -qE 'shrinking 1 of 1, assertion.*: [12][0-9] steps so far' out.txt; do
    kill -0 $! || fail "no progress was shown"
    sleep 0.05
  done
  printf '\3' >&3
  if wait $!; then fail "an interrupted campaign passed"; fi
  grep -qE '"interrupted": ?true' result.json || fail "the shrinking was not interrupted"
  grep -q "> p1: teleport" out/s-assertion-*.yaml || fail "the story was not told"
  expect 1 "! assertion" replay out/s-assertion-*.yaml
  [ "$(grep -c ' > ' out.txt)" -lt 30 ] || fail "the best story was not saved"
}

"$1"
