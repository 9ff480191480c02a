local Drawing = require "talewick.cli.graph.drawing"
local common = require "talewick.cli.common"
local draw_flows = require "talewick.cli.graph.flows"
local draw_rooms = require "talewick.cli.graph.rooms"
local draw_yarn = require "talewick.cli.graph.yarn"
local files = require "talewick.cli.files"
local render_svg = require "talewick.cli.graph.svg"
local writer = require "talewick.cli.writer"

local graph = {}

---@param command any
function graph.declare(command)
  command:argument("path", "A story, a game definition or a project folder.")
  command:option("--format", "DOT text, or SVG by way of Graphviz.", "dot"):choices { "dot", "svg" }
  command:option("--output", "Write to this file."):argname "FILE"
end

---The graph stories of plugins are left out.
---@param index tw.Inspection
---@return tw.IndexEntry[] stories
---@return table<string, true> yarn the paths of the Yarn files
---@return boolean has_game
local function parts_of(index)
  local stories, paths = {}, { game = {}, story = {}, yarn = {} }
  for _, file in ipairs(index.files) do
    if paths[file.kind] and not (file.plugin and file.kind == "story") then paths[file.kind][file.path] = true end
  end
  for _, definition in ipairs(index.definitions) do
    if definition.kind == "story" and paths.story[definition.file] then table.insert(stories, definition) end
  end
  return stories, paths.yarn, next(paths.game) ~= nil
end

---@param index tw.Inspection
---@return string
local function dot_of(index)
  local stories, yarn, has_game = parts_of(index)
  local drawing, entries, has_start = Drawing.new(), {}, has_game
  -- A frame tells one part from another, so a part that is alone needs none.
  local is_framed = #stories + (has_game and 1 or 0) + (next(yarn) and 1 or 0) > 1
  local function area(name) return is_framed and drawing:cluster("part", { name }) or drawing end
  for _, story in ipairs(stories) do
    local starts = not has_start and story.has_start == true
    draw_flows(area(story.file:match "[^/]*$"), index, story, entries, { starts = starts })
    has_start = has_start or starts
  end
  if next(yarn) then draw_yarn(area "Yarn", index, yarn, entries, { starts = not has_start }) end
  if has_game then draw_rooms(area "Rooms", index, entries) end
  return drawing:dot()
end

---@param options table
function graph.run(options)
  local engine = common.open_engine(options)
  common.need(engine:play(options.path)):close()
  if options.output then writer.check(options.output) end
  local dot = dot_of(common.need(engine:index(options.path)))
  local output = options.format == "svg" and render_svg(dot) or dot
  if options.output then return writer.write_text(options.output, output) end
  files.write_out(output)
end

return graph
