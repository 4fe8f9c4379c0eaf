#!/usr/bin/env bash
# check.sh WAY BUILD: takes levelsim from an existing build as a user would, outside the checkout.
set -euo pipefail
way=$1 build=$(realpath "$2") here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/integration/scratch.sh
source "$here/../scratch.sh"

# With no environment, and nothing beside the program.
check_program() {
  mkdir alone
  cp "$1" alone/levelsim
  env -i alone/levelsim init first
  env -i alone/levelsim run first --platform ps4,switch --set engine=unreal5 --runs 1
}

# As on a machine that has none of the simulator's packages.
check_game() {
  cp -r "$here/game" game
  local suite="game/game scenarios" package options=()
  levelsim init "$suite"
  echo 'error("a module is no scenario")' >"$suite/_module.lua"
  for package in PkgConfig fmt yaml-cpp nlohmann_json CLI11 GTest; do
    options+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
  done
  cmake -S game -B game/build -G Ninja --no-warn-unused-cli -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    "${options[@]}" "$@"

  # A scenario that is added later is picked up by the next build.
  mkdir "$suite/more"
  echo 'return { world = "../world.yaml", run = function(sim) sim:check(false, "x") end }' >"$suite/more/bad.lua"
  cmake --build game/build
  game/build/game || fail "core did not ask for the start scene"
  [[ $(ctest --test-dir game/build -N | sed -n 's/.*#[0-9]*: //p' | xargs) == "levelsim.more/bad levelsim.walk" ]] ||
    fail "CTest must have the game's scenarios and no other test"
  ctest --test-dir game/build -R walk
  ! ctest --test-dir game/build -R bad || fail "a failing scenario passed"
}

check_dependencies() {
  local depends library package
  depends=$(dpkg-deb --field "$1" Depends)
  for library in $(objdump -p "$2" | awk '$1 == "NEEDED" { print $2 }'); do
    package=$(dpkg-query --search "/*lib/$(gcc -dumpmachine)/$library" | sed -n '1s/:.*//p')
    [[ ", $depends," =~ ", $package"[\ ,] ]] || fail "$library is in $package, but Depends is: $depends"
  done
  [[ $depends != *-dev* ]] || fail "the program must need no development package: $depends"
}

case $way in
  find_package)
    cmake --install "$build" --prefix "$scratch/installed" >/dev/null
    mv installed moved
    ! grep -rF -e "$build" -e "$(realpath "$here/../../..")/" moved/lib*/cmake || fail "the package names the checkout"
    check_program moved/bin/levelsim
    PATH=$scratch/moved/bin:$PATH check_game "-DCMAKE_PREFIX_PATH=$scratch/moved"
    cmake -S "$here/studio" -B studio -G Ninja "-DCMAKE_PREFIX_PATH=$scratch/moved"
    cmake --build studio
    studio/studio || fail "levelsim::sim did not run the scenario"
    ;;
  deb)
    need dpkg-shlibdeps file
    cpack --config "$build/CPackConfig.cmake" -B "$scratch/package"
    dpkg-deb --extract package/levelsim_*.deb root
    check_dependencies package/levelsim_*.deb root/usr/bin/levelsim
    check_program root/usr/bin/levelsim
    ;;
  fetch_content)
    need git
    git init --quiet --initial-branch main repository
    cp -r "$here"/../../../{CMakeLists.txt,.cmake,core,sim,tests,bench} repository
    git -C repository add .
    git -C repository -c user.name=test -c user.email=test@example.invalid commit --quiet --message snapshot
    PATH=$build:$PATH check_game "-DLEVELSIM_URL=file://$scratch/repository"
    [[ ! -e game/build/_deps/levelsim-build/tests && ! -e game/build/_deps/levelsim-build/sim ]] ||
      fail "more than core was configured"
    ;;
  *) fail "unknown way '$way'" ;;
esac
