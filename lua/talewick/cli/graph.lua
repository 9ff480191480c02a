local Drawing = require "talewick.cli.graph.drawing"
local common = require "talewick.cli.common"
local draw_flows = require "talewick.cli.graph.flows"
local draw_rooms = require "talewick.cli.graph.rooms"
local draw_yarn = require "talewick.cli.graph.yarn"
local files = require "talewick.cli.files"
local read_project = require "talewick.cli.graph.project"
local render_svg = require "talewick.cli.graph.svg"
local writer = require "talewick.cli.writer"

local graph = {}

---@param command any
function graph.declare(command)
  command:argument("path", "A story, a game definition or a project folder.")
  command:option("--format", "DOT text, or SVG by way of Graphviz.", "dot"):choices { "dot", "svg" }
  command:option("--output", "Write to this file."):argname "FILE"
end

---@param project tw.graph.Project
---@return string
local function dot_of(project)
  local drawing, entries, has_start = Drawing.new(), {}, project.game ~= nil
  -- A frame tells one part from another, so a part that is alone needs none.
  local is_framed = #project.stories + (project.game and 1 or 0) + (next(project.yarn) and 1 or 0) > 1
  local function area(name) return is_framed and drawing:cluster("part", { name }) or drawing end
  for _, story in ipairs(project.stories) do
    local start = not has_start and story.document.start or nil
    draw_flows(area(story.name), story.document, entries, start, project.index, story.path)
    has_start = has_start or start ~= nil
  end
  if next(project.yarn) then draw_yarn(area "Yarn", project.index, project.yarn, entries, { starts = not has_start }) end
  if project.game then draw_rooms(area "Rooms", project.game, entries, project.index) end
  return drawing:dot()
end

---@param options table
function graph.run(options)
  local engine = common.open_engine(options)
  common.need(engine:play(options.path)):close()
  if options.output then writer.check(options.output) end
  local dot = dot_of(read_project(engine, options))
  local output = options.format == "svg" and render_svg(dot) or dot
  if options.output then return writer.write_text(options.output, output) end
  files.write_out(output)
end

return graph
