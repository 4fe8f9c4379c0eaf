#!/usr/bin/env bash
# check.sh PART PROGRAM: Unity projects in the model, compiled by the dotnet on the path.
set -euo pipefail
part=$1 program=$(realpath "$2") here=$(realpath "$(dirname "$0")")
root=$(realpath "$here/../../..")
PATH=$(dirname "$program"):$PATH
# shellcheck source=tests/integration/scratch.sh
source "$here/../scratch.sh"
need dotnet
export XDG_CACHE_HOME=$scratch/cache

says() { grep -qF -- "$1" output || { cat output && fail "expected '$1'"; }; }

# The sample as `game`, with this edit to one of its scripts: edited SCRIPT SED-ARGUMENT...
edited() {
  rm -rf game
  cp -r "$root/scenarios/_unity/ferry" game
  sed -i "${@:2}" "game/Assets/Scripts/$1.cs"
}

case $part in
  manual)
    need yq
    # shellcheck disable=SC2016  # the backticks are Markdown's
    sed 's/^```text unity$/```console/' "$root/docs/tutorials/unity.md" >unity.md
    "$here/../manual/run_page.sh" "$program" unity.md
    ;;
  rules)
    cp -r "$here/rules" .
    expect 0 ", 0 failed" levelsim run rules/rules.lua
    # Three rules are about calls that Unity refuses. Any other warning is a rule that broke.
    [[ $(grep -c 'script error at\|^ *warning [^s]' output) == 3 ]] || { cat output && fail "there are further warnings"; }
    diff -r rules "$here/rules" || fail "the project has changed"
    ;;
  doubts)
    # An inert call that decides nothing does not excuse the bug.
    edited Curtain 's/IsTravelling = true;/& Acme.Sound.Play("creak", gameObject);/'
    expect 1 "error soft_lock" levelsim run --game game --runs 60
    says "inert in the loading code: Assets/Scripts/Curtain.cs:27: Acme.Sound.Play"
    # The curtain would be raised by code that is not there.
    edited Curtain 's/yield return Fade(0);/Acme.Tween.Alpha(black, 0);/'
    expect 0 "not modelled: Acme.Tween.Alpha (Assets/Scripts/Curtain.cs:30)" levelsim run --game game --runs 3
    # The null comes of a method that only an unknown base class calls.
    edited Sailor -e '1a using Unity.Netcode;' -e 's/: MonoBehaviour {/: NetworkBehaviour { string title;/' \
      -e 's/void Update() {/public override void OnNetworkSpawn() => title = "host"; & name = title.Trim();/'
    expect 0 "not modelled: the base class never calls OnNetworkSpawn" levelsim run --game game --runs 3
    says "netcode is not modelled"
    # Nothing awaits this method, so nothing can catch its exception.
    edited Sailor 's/void Update() {/async Awaitable Start() { await Awaitable.NextFrameAsync(); speed = int.Parse(name); } &/'
    expect 1 "Sailor.cs:8: FormatException" levelsim run --game game --runs 3
    edited Gangway -e '1a using static UnityEngine.SceneManagement.SceneManager;' \
      -e 's/ Cross();$/ { LoadSceneAsync(0, (UnityEngine.SceneManagement.LoadSceneMode)1); UnloadSceneAsync(0); }/'
    expect 1 "is there twice; this assumes that Unity ignores the unloading" levelsim run --game game --runs 20
    ;;
  refusals)
    edited Sailor 's/bool isReadingMap;/bool isReadingMap/'
    expect 2 "game/Assets/Scripts/Sailor.cs:6: ; expected" levelsim fuzz --game game
    expect 2 "'./missing' is not there, or has no SDK" levelsim fuzz --game game --engine ./missing
    edited Sailor 's/void Update() {/& Update();/'
    expect 1 "driver_crash (Sailor.Update)" levelsim run --game game --runs 1 --set start=Island
    expect 2 "no scene 'Iland'; did you mean 'Island'?" levelsim run --game game --set start=Iland
    expect 2 "whose times say nothing about Unity's" levelsim calibrate --game game -o here.yaml
    echo '<<<<<<< HEAD' >>game/Assets/Scenes/Title.unity
    expect 2 "Title.unity:$(wc -l <game/Assets/Scenes/Title.unity): this is an unresolved merge" levelsim fuzz --game game
    rm game/Assets/Scenes/*
    expect 2 "the build has no scene that is in the project" levelsim fuzz --game game
    ;;
  types)
    # The program compiles these without warnings, since a later compiler may find new ones.
    read -r version sdks < <(dotnet --list-sdks | tail -1 | tr -d '[]')
    roslyn=$sdks/$version/Roslyn/bincore
    libraries=("$sdks"/../packs/Microsoft.NETCore.App.Ref/"${version%%.*}".*/ref/*/*.dll "$roslyn"/Microsoft.CodeAnalysis{,.CSharp}.dll)
    for folder in compiler model; do
      # 649: the fields that are read from a scene are never assigned in code.
      DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 dotnet "$roslyn/csc.dll" -nologo -langversion:12 -nullable:enable -warnaserror \
        -nowarn:649 "-out:$folder.dll" "${libraries[@]/#/-r:}" "-recurse:$root/sim/game/unity/$folder/*.cs"
    done
    ;;
  *) fail "unknown part '$part'" ;;
esac
