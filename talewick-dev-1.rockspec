rockspec_format = "3.0"
package = "talewick"
version = "dev-1"

-- `luarocks make` builds the checkout that it is run in. It fetches the sources of scripts/sources.tsv.
source = { url = "file://." }

description = {
  summary = "A narrative engine for random tables, adventure games and stories",
  detailed = "The module for Lua 5.4 and LuaJIT hosts, with the engine and its shipped tables and plugins.",
  license = "MIT",
}

supported_platforms = { "linux" }

-- 5.1 stands for LuaJIT. scripts/rock refuses 5.2 and 5.3, which a range cannot leave out.
dependencies = { "lua >= 5.1, < 5.5" }

build = {
  type = "command",
  build_command = 'scripts/rock build "$(LUA)"',
  install_command = 'scripts/rock install "$(LUA)" "$(LIBDIR)" "$(LUADIR)"',
  copy_directories = { "docs" },
}
