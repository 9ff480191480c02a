rockspec_format = "3.0"
package = "talewick"
version = "dev-1"

-- `luarocks make` builds the checkout that it is run in, and fetches nothing.
source = { url = "file://." }

description = {
  summary = "A narrative engine for random tables, adventure games and stories",
  detailed = "The module for Lua 5.4 and LuaJIT hosts, with the engine and its shipped tables and plugins.",
  license = "MIT",
}

supported_platforms = { "linux" }

-- 5.1 stands for LuaJIT. scripts/rock refuses 5.2 and 5.3, which a range cannot leave out.
dependencies = { "lua >= 5.1, < 5.5" }

-- scripts/rock looks for Lua 5.4, LPeg and LuaJIT, whose headers only pkg-config can find.
external_dependencies = {
  CJSON = { header = "cjson/cJSON.h" },
  UTF8PROC = { header = "utf8proc.h" },
  YAML = { header = "yaml.h" },
}

build = {
  type = "command",
  build_command = 'scripts/rock build "$(LUA)"',
  install_command = 'scripts/rock install "$(LUA)" "$(LIBDIR)" "$(LUADIR)"',
  copy_directories = { "docs" },
}
