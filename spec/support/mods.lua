-- The small adventure of stage.lua, with plugins.
local content = require "spec.support.content"
local memory = require "spec.support.memory"
local stage = require "spec.support.stage"

local mods = {}

-- The code begins on line 2.
function mods.code(text) return 'local tw = require "talewick"\n' .. text end

-- `files` are by path within the project's plugins folder. Lua that does not begin with `local` or `return` gets `tw`.
function mods.files(parts, files)
  local project = {}
  for name, file in pairs(parts.files or stage.files(parts)) do
    project["p/" .. name] = file
  end
  for name, file in pairs(type(files) == "string" and { ["mod.lua"] = files } or files or {}) do
    local is_bare = name:find "%.lua$" and not file:find "^%s*local tw" and not file:find "^return"
    project["p/plugins/" .. name] = is_bare and mods.code(file) or file
  end
  return project
end

function mods.open(parts, files, options, engine_options)
  local engine <close> = assert(memory.engine(mods.files(parts, files), engine_options))
  return engine:play("p", options or { seed = 1 })
end

-- Returns the game, then what `content.run` does for its opening.
function mods.start(parts, files, options, engine_options)
  local game, err = mods.open(parts, files, options, engine_options)
  assert(game, tostring(err))
  return game, content.run(game)
end

function mods.warnings(events) return table.concat(stage.each("message", stage.only("warning", events)), "\n") end

return mods
