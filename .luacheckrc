std = "lua54"
max_line_length = 120
exclude_files = { "build" }

-- What hosts run must work on LuaJIT too.
files["lua/talewick/host"] = { std = "min" }
files["examples/hosts"] = { std = "min" }
-- LÖVE runs LuaJIT. A game defines its callbacks in `love`; the layer only reads it.
files["lua/talewick/love.lua"] = { std = "luajit", read_globals = { "love" } }
files["lua/talewick/love"] = { std = "luajit", read_globals = { "love" } }
-- love.js runs Lua 5.1.
files["lua/talewick/love/web"] = { std = "lua51" }
files["examples/love"] = { std = "luajit", globals = { "love" } }
files["examples/love/mods"] = { std = "lua54" }
files["examples/love-minimal"] = { std = "luajit", globals = { "love" } }
files["templates/love"] = { std = "lua51", globals = { "love" } }
files["templates/love/mods"] = { std = "lua54" }
files["examples/rpg"] = { std = "luajit", globals = { "love" } }
files["spec/love/inside"] = { std = "luajit", globals = { "love" } }
files["spec/ports/game"] = { std = "lua51", globals = { "love" } }
files["spec/ports/visitor"] = { std = "lua51", globals = { "love" }, read_globals = { "PICTURES" } }
files["spec/ports/luajit"] = { std = "luajit", globals = { "love" } }
files["lua/types/love.lua"] = { globals = { "love" } }
-- Specs quote content and messages whole.
files["spec"] = { std = "+busted", max_line_length = 150 }
files["examples/mods/*/spec"] = { std = "+busted" }
-- Definitions for editors have no bodies.
files["lua/types"] = { unused = false }
files["premake5.lua"] = {
  std = "min",
  read_globals = {
    "_OPTIONS", "buildoptions", "configurations", "files", "filter", "flags", "includedirs", "kind", "language",
    "linkoptions", "links", "location", "newoption", "objdir", "path", "prebuildcommands", "project", "solution",
    "targetdir", "targetextension", "targetname", "targetprefix", "workspace",
    os = { fields = { "isdir", "isfile", "matchfiles", "mkdir" } },
  },
}
files["scripts/premake"] = files["premake5.lua"]
