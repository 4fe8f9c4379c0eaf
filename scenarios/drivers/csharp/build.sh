#!/bin/bash
# Builds NAME.so and NAME.dll from C# scripts. Further arguments go to the C# compiler.
#   scenarios/drivers/csharp/build.sh zones scenarios/drivers/csharp/ZoneStreamer.cs [-define:FIXED]
set -euo pipefail
here=$(dirname "$(realpath "$0")")
name=${1:?usage: build.sh NAME SCRIPT.cs...}
shift
read -ra mono <<< "$(pkg-config --cflags --libs mono-2)"
cc -shared -fPIC -O2 -I "${LEVELSIM_INCLUDE:-$here/../../../core/include}" "$here/mono_driver.c" "${mono[@]}" \
  -o "$name.so"
mcs -optimize -target:library -out:"$name.dll" "$here/UnityFacade.cs" "$@"
