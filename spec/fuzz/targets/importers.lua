-- Runs `talewick import` on files in memory. An input's first line is the format, and the rest is the file.
package.path = "lua/?.lua;lua/?/init.lua"
local tw = require "talewick"

local files = {}
local reader = { read = function(path) return files[path] end, list = function() end }

-- All that the command knows of the disk and the terminal.
local system = require "talewick.cli.system"
system.examine, system.list = function() end, reader.list
package.loaded["talewick.cli.files"] = { read = reader.read }
package.loaded["talewick.cli.writer"] = { check = function() end, write_text = function(path, text) files[path] = text end }
io.stderr = { write = function() end } -- luacheck: ignore 122
require("talewick.cli.common").open_engine = function() return assert(tw.new { reader = reader }) end

local import = require "talewick.cli.import"

local OUTPUTS = { tracery = "out.yaml", perchance = "out.yaml", csv = "out.yaml", yarn = "out.json" }

local function check_refusal(refusal)
  assert(type(refusal) == "table", refusal)
  for _, problem in ipairs(refusal.problems or { refusal }) do
    assert(utf8.len(problem.message), "this is not UTF-8: " .. problem.message)
    assert(not problem.message:find "talewick%.[%w_.]+:%d", "a raw Lua error: " .. problem.message)
    assert(problem.file and problem.line, "a refusal has no place: " .. problem.message)
  end
end

local function check_output(path)
  local engine <close> = assert(tw.new { reader = reader })
  if path == "out.yaml" then return assert(engine:load(path)) end
  assert(engine:play(path)):close()
end

local function with_traceback(fault) return type(fault) == "string" and debug.traceback(fault) or fault end

return function(input)
  local format, text = input:match "^(%l+)\n(.*)$"
  if not OUTPUTS[format] then return end
  local options = { format = format, file = "things." .. format, output = OUTPUTS[format] }
  files = { [options.file] = text }
  local imported, refusal = xpcall(import.run, with_traceback, options)
  if not imported then return check_refusal(refusal) end
  local loaded, err = pcall(check_output, options.output)
  assert(loaded, "the output does not load: " .. tostring(err))
end
