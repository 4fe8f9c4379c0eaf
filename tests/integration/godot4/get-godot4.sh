#!/usr/bin/env bash
# get-godot4.sh FOLDER: unpacks Debian's Godot 4 there and writes the launcher FOLDER/godot, unless that works already.
# Debian 12 has only Godot 3, so the packages come from unstable, on the mirror that apt uses. Nothing else changes.
set -euo pipefail
root=$(realpath -m "${1:?usage: get-godot4.sh FOLDER}")
"$root/godot" --headless --version 2>/dev/null && exit

# shellcheck disable=SC2016  # apt expands it
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sort -u | sed -n 1p)
[[ -n $mirror ]] || {
  echo "get-godot4.sh: apt knows no Debian mirror; run apt-get update first" >&2
  exit 1
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod a+rx "$work"
mkdir -p "$work"/{lists,cache/archives}/partial "$root"
touch "$work/status"
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$work/sources.list"
apt=(apt-get -qq -o "Dir::Etc::sourcelist=$work/sources.list" -o Dir::Etc::sourceparts=- -o "Dir::Cache=$work/cache"
  -o "Dir::State::lists=$work/lists" -o "Dir::State::status=$work/status")
"${apt[@]}" update
"${apt[@]}" install -y --download-only --no-install-recommends godot
for package in "$work"/cache/archives/*.deb; do dpkg-deb -x "$package" "$root"; done

# The engine needs the C library that came with it.
libraries=$(dirname "$(find "$root/usr/lib" -name libc.so.6 -print -quit)")
loader=$(find "$libraries" -name 'ld-linux*' -print -quit)
cat >"$root/godot" <<END
#!/bin/sh
exec "$loader" --library-path "$libraries:$libraries/pulseaudio" "$root/usr/bin/godot" "\$@"
END
chmod +x "$root/godot"
"$root/godot" --headless --version
