# shellcheck shell=bash disable=SC2154
# Installs the tools that Debian lacks, into build/tools. Needs common.sh and system-packages.sh.

# Usage: require_from_conda PROGRAM VERSION
require_from_conda() {
  local prefix=$root/build/tools/$1
  if [[ ! -x $prefix/bin/$1 ]]; then
    command -v micromamba >/dev/null || fail "install $1 $2, or micromamba to fetch it from conda-forge"
    say "installing $1 $2 from conda-forge"
    micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$1=$2" </dev/null >&2
  fi
  # The prefix holds other programs too, which must not hide the system's.
  mkdir -p "$root/build/tools/bin"
  ln -sf "$prefix/bin/$1" "$root/build/tools/bin"
  PATH=$root/build/tools/bin:$PATH
}

# Zig compiles every package. Its options change from one release to the next.
require_zig() { [[ $(zig version 2>/dev/null) == 0.15.2 ]] || require_from_conda zig 0.15.2; }

require_lua_type_checker() { command -v lua-language-server >/dev/null || require_from_conda lua-language-server 3.17; }

require_javascript_tools() {
  local folder=$root/build/tools/javascript lock=$root/scripts/javascript/package-lock.json
  command -v npm >/dev/null || require_packages nodejs npm
  PATH=$folder/node_modules/.bin:$PATH
  if cmp -s "$lock" "$folder/installed"; then return 0; fi
  say "installing the tools of scripts/javascript/package.json"
  mkdir -p "$folder"
  cp "$root"/scripts/javascript/package{,-lock}.json "$folder"
  npm ci --prefix "$folder" --ignore-scripts --silent </dev/null >&2
  cp "$lock" "$folder/installed"
}
