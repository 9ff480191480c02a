-- Proves a project through the command line, and replays what that reports.
local json = require "dkjson"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"

local support = {}

-- The adventure of stage.lua, as a folder. `plugin` is code, after its `require`.
function support.project(parts, plugin)
  local files = stage.files(parts)
  files["plugins/mod.lua"] = plugin and 'local tw = require "talewick"\n' .. plugin
  return scratch.folder(files)
end

function support.yarn(text) return scratch.folder { ["story.yarn"] = text } .. "/story.yarn" end

-- Returns the report, with the exit status as `exit`.
function support.prove(path, ...)
  local ran = scratch.talewick { "prove", path, "--format", "json", ... }
  local report = assert(json.decode(ran.out), ran.err)
  report.exit = ran.status
  return report
end

-- Returns the last `state` event of the script, and the run.
function support.replay(path, script, ...)
  local ran = scratch.talewick({ "play", path, "--script", "-", "--format", "jsonl", ... }, { input = script .. "state\n" })
  return json.decode(ran.out:match '[^\n]*"kind":"state"[^\n]*' or "null"), ran
end

function support.each(key, list)
  local values = {}
  for index, entry in ipairs(list) do
    values[index] = entry[key]
  end
  return values
end

return support
