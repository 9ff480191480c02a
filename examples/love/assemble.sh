# shellcheck shell=bash
# For `run` and `pack`: lays an example out as LÖVE wants it, in a temporary folder of links named by $folder.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

fail() {
  printf '%s: %s\n' "$(basename "$0")" "$*" >&2
  exit 1
}

require_program() { command -v "$1" >/dev/null || fail "$1 is not installed; on Debian: apt-get install $1"; }

# LÖVE itself follows a link to a file, but cannot list a linked folder.
link() { cp -RLs "$@"; }

# Content is linked as whole folders, which the layer can list, so that a new file shows while the game runs.
link_example() {
  if [[ $1 == minimal ]]; then
    link "$root"/examples/love-minimal/*.lua "$folder"
    ln -s "$root/examples/harbour" "$folder/game"
  elif [[ $1 == rpg ]]; then
    link "$root"/examples/rpg/*.lua "$folder"
    ln -s "$root/examples/rpg/game" "$folder/game"
  else
    link "$root"/examples/love/{*.lua,art,screens} "$folder"
    ln -s "$root/examples/love/mods" "$folder/mods"
    ln -s "$root/examples/lighthouse" "$folder/game"
  fi
}

link_checkout() {
  "$root/dev" build release
  mkdir -p "$folder/talewick" "$folder/lib/lua"
  link "$root"/lua/talewick/love{,.lua} "$folder/talewick"
  link "$root/build/release/libtalewick.so" "$folder/lib"
  link "$root/build/release/lua/5.1" "$folder/lib/lua"
}

# link_prefix FOLDER LIBRARY...: takes the layer, and those parts of its lib.
link_prefix() {
  local prefix part
  for part in lib/lua/5.1/talewick.so share/lua/5.1/talewick/love.lua; do
    [[ -f $1/$part ]] || fail "$1 is not an unpacked Talewick: it has no $part"
  done
  prefix=$(cd "$1" && pwd)
  mkdir -p "$folder/talewick" "$folder/lib"
  link "$prefix"/share/lua/5.1/talewick/love{,.lua} "$folder/talewick"
  for part in "${@:2}"; do
    mkdir -p "$(dirname "$folder/lib/$part")"
    link -T "$prefix/lib/$part" "$folder/lib/$part"
  done
}

# assemble lighthouse|minimal|rpg [PREFIX]
assemble() {
  folder=$(mktemp -d)
  trap 'rm -rf "$folder"' EXIT
  link_example "$1"
  if [[ -f ${2-}/love.lua ]]; then
    link "$(cd "$2" && pwd)" "$folder/talewick"
  elif [[ ${2-} ]]; then
    link_prefix "$2" .
  elif [[ -e $root/dev ]]; then
    link_checkout
  else
    # The examples then lie in PREFIX/share/talewick, and an installation shares its lib with other programs.
    link_prefix "$root/../.." libtalewick.so lua/5.1/talewick.so
  fi
}
