# shellcheck shell=bash
# What ./dev and its scripts share: where the checkout is, and how they speak.

root=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { printf 'dev: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

version() { sed -n 's/^#define TW_VERSION "\(.*\)"$/\1/p' "$root/core/include/talewick.h"; }
