# shellcheck shell=bash
# Sourced by a test: moves to a folder outside the checkout, which goes when the test ends.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Ends a test that cannot run on this machine. CI installs all that tests need, so there it fails.
skip() {
  [[ -z ${CI:-} ]] || fail "$*"
  echo "skipped: $*"
  exit 77
}

need() {
  local name
  for name in "$@"; do
    command -v "$name" >/dev/null || skip "there is no $name"
  done
}

# expect STATUS TEXT COMMAND...
expect() {
  local status=0
  "${@:3}" >output 2>&1 || status=$?
  ((status == $1)) && grep -qF -- "$2" output && return
  cat output
  fail "expected status $1 and '$2' from: ${*:3}"
}
