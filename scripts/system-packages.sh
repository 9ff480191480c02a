# shellcheck shell=bash
# Finds the system's packages by their Debian names, and installs those that are missing. Needs common.sh.

is_debian() { command -v dpkg-query >/dev/null && command -v apt-get >/dev/null; }

# Elsewhere there are no package names to go by, so the tools and libraries themselves are looked for.
is_present() {
  case $1 in
    gcc | libc6-dev) command -v "${CC:-cc}" ;;
    premake4) command -v premake5 || command -v premake4 ;;
    liblua5.4-0) command -v lua5.4 ;;
    liblua5.4-dev) luarocks --lua-version 5.4 config variables.LUA_INCDIR ;;
    liblua5.1-0-dev) luarocks --lua-version 5.1 config variables.LUA_INCDIR ;;
    ca-certificates) command -v curl ;;
    xz-utils) command -v xz ;;
    llvm) command -v llvm-config ;;
    qemu-user) command -v qemu-aarch64 ;;
    wine64) command -v wine ;;
    gcc-mingw-w64-x86-64-win32) command -v x86_64-w64-mingw32-gcc ;;
    mingw-w64-x86-64-dev) [[ -d /usr/x86_64-w64-mingw32/include ]] ;;
    libc6-arm64-cross) [[ -d /usr/aarch64-linux-gnu/lib ]] ;;
    wasi-libc) [[ -d /usr/include/wasm32-wasi ]] ;;
    binutils) command -v nm ;;
    graphviz) command -v dot ;;
    xvfb) command -v xvfb-run ;;
    libgl1-mesa-dri) command -v love ;;
    locales) command -v localedef ;;
    lua-check) command -v luacheck ;;
    lua-filesystem) lua5.4 -e 'require "lfs"' ;;
    lua-busted) command -v busted ;;
    lua-*) lua5.4 -e "require '${1#lua-}'" ;;
    binaryen) command -v wasm-opt ;;
    python3-dev) [[ -f $(python_headers)/Python.h ]] ;;
    python3-venv) system_python -c 'import ensurepip' ;;
    flake8 | mypy) system_python -c "import $1" ;;
    python3-*) python3 -c "import ${1#python3-}" ;;
    *) command -v "$1" ;;
  esac >/dev/null 2>&1
}

is_installed() {
  if [[ $1 == premake4 ]] && command -v premake5 >/dev/null; then return 0; fi
  if is_debian; then
    dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
  else
    is_present "$1"
  fi
}

require_packages() {
  local package missing=() as_root=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  is_debian || fail "install what Debian calls ${missing[*]}, then run this again"
  say "installing ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "as root, run: apt-get update && apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq </dev/null >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" </dev/null >&2
}
