# shellcheck shell=bash
# What ./dev and its scripts share: where the checkout is, and how they speak.

root=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { printf 'dev: %s\n' "$*" >&2; }

fail() {
  say "$@"
  exit 1
}

# The packages that ./dev installs are for the system's own Python, which another on the PATH may hide.
system_python() { PATH=/usr/bin:$PATH python3 "$@"; }

python_headers() { system_python -c 'import sysconfig; print(sysconfig.get_path("include"))'; }

version() { sed -n 's/^#define TW_VERSION "\(.*\)"$/\1/p' "$root/core/include/talewick.h"; }
