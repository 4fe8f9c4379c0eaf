#!/bin/bash
# Cross-compiles core into a DLL with MinGW, and checks that under Wine it gives the pinned sequence.
# It needs the Debian packages g++-mingw-w64-x86-64, wine and wine64.
set -euo pipefail

cd "$(dirname "$0")/../../.."
build=$PWD/build-windows
cmake -B "$build" -G Ninja --log-level=WARNING -DCMAKE_SYSTEM_NAME=Windows \
  -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++ -DCMAKE_SHARED_LINKER_FLAGS=-static \
  -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" -DLEVELSIM_SIMULATOR=OFF -DLEVELSIM_WERROR=ON
cmake --build "$build" --target levelsim_c
x86_64-w64-mingw32-gcc -std=c99 -O2 -Wall -pedantic-errors -Icore/include tests/core/c/sequence.c \
  -L"$build/core" -llevelsim_c -o "$build/core/sequence.exe"

WINEPREFIX=$build/wine WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= wine "$build/core/sequence.exe" |
  diff --strip-trailing-cr tests/core/c/sequence.txt -
echo "Under Wine, core gives all $(wc -l <tests/core/c/sequence.txt) pinned lines."
