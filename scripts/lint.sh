# shellcheck shell=bash disable=SC2154
# The formatters, linters and type checkers. Needs common.sh, and runs in the checkout.

c_files() { find core bindings scripts spec bench examples -name '*.[ch]' ! -path 'bench/workloads/*' | sort; }

# Usage: tidy FLAG... < PATHS
tidy() {
  local folder flags=(-std=c11 -D_GNU_SOURCE -Icore -Icore/include -Ibindings)
  for folder in lua/src libyaml/include cjson utf8proc zlib zlib/contrib/minizip libmd/include libedit/src; do
    flags+=(-isystem "build/sources/$folder")
  done
  # Nearly all the time goes on functions whose paths the analyzer cannot exhaust. This is where it gives up on one.
  flags+=(-Xclang -analyzer-config -Xclang max-nodes=40000)
  xargs -P "$(getconf _NPROCESSORS_ONLN)" -I{} clang-tidy --quiet {} -- "${flags[@]}" "$@" \
    2> >(grep -v 'warnings\? generated' >&2)
}

tidy_c() {
  local windows='_windows\.c$' web='_wasi\.c$|^bindings/web/.*\.c$'
  c_files | grep '\.c$' | grep -Ev "$windows|$web" | tidy -isystem "$(python_headers)"
  c_files | grep -E "$windows" | tidy --target=x86_64-w64-mingw32 --sysroot=/usr/x86_64-w64-mingw32 -DWIN32_LEAN_AND_MEAN
  c_files | grep -E "$web" | tidy --target=wasm32-wasi -isystem /usr/include/wasm32-wasi -mexception-handling
}

check_lua_types() {
  lua-language-server --check="$root" --configpath="$root/.luarc.json" --checklevel=Warning --check_format=pretty \
    --logpath="$root/build/types/log" --metapath="$root/build/types/meta" |
    tr '\r' '\n' | grep -Ev '^[ >=]*([0-9]+/[0-9]+.*|Initializing.*)?$'
}

check_javascript_types() {
  mkdir -p build/generated/web
  lua5.4 scripts/typescript.lua >build/generated/web/types.d.ts
  tsc --project scripts/javascript
}

check_python_types() {
  scripts/python/assemble build/generated/python
  system_python -m mypy --strict --python-version=3.10 --cache-dir=build/types/mypy --no-error-summary \
    build/generated/python/talewick scripts/python examples/batch
}

lint() {
  say "clang-format"
  c_files | xargs clang-format --dry-run --Werror
  say "luacheck"
  luacheck --quiet --no-color .
  say "shellcheck"
  grep -rlE '^#!/usr/bin/env bash|^# shellcheck shell=' dev .ci scripts spec examples |
    xargs shellcheck --external-sources --source-path=SCRIPTDIR --source-path=. --severity=warning
  say "eslint"
  eslint --config scripts/javascript/eslint.config.mjs bindings/web templates/web scripts/javascript spec/ports bench/hosts/*.mjs
  say "tsc"
  check_javascript_types
  say "flake8"
  system_python -m flake8
  say "mypy"
  check_python_types
  say "lua-language-server"
  check_lua_types
  say "clang-tidy"
  tidy_c
}
