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
