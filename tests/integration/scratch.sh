# shellcheck shell=bash
# Sourced by a test: moves to a folder outside the checkout, which goes when the test ends.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# Ends the test as skipped unless each of these programs is there.
need() {
  local name
  for name in "$@"; do
    command -v "$name" >/dev/null || {
      echo "skipped: there is no $name"
      exit 77
    }
  done
}
