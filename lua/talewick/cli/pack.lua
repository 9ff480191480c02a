-- `talewick pack`: a game as players get it. All that it needs is found and checked before anything is written.
local Contents = require "talewick.cli.pack.contents"
local Game = require "talewick.cli.pack.game"
local archive = require "talewick.cli.pack.archive"
local common = require "talewick.cli.common"
local disk = require "talewick.disk"
local libraries = require "talewick.cli.love.libraries"
local templates = require "talewick.cli.love.templates"
local web = require "talewick.cli.pack.web"
local windows = require "talewick.cli.pack.windows"
local writer = require "talewick.cli.writer"

local pack = {}

---What --only can name, with the folders of its libraries.
local SYSTEMS = {
  { word = "linux", name = "Linux", folders = { "linux-x86_64", "linux-aarch64" } },
  { word = "windows", name = "Windows", folders = { "windows-x86_64" } },
  { word = "macos", name = "macOS", folders = { "macos" } },
}

---@alias tw.cli.Output { path: string, bytes: string, purpose: string }

---@param command any
function pack.declare(command)
  command:argument("path", "A LÖVE game's folder, or a project or a story for the stock player.")
  command:option("--output", "The .love to write, or for the web the .zip."):count(1):argname "FILE"
  command:option("--for", "A .love for the three systems, or a zip of a web page.", "love"):choices { "love", "web" }
  command
    :option("--only", "Carry only this system's library; `here` is that of this Talewick.")
    :count "*"
    :choices { "here", "linux", "windows", "macos" }
  command:option("--project", "A LÖVE game's project, if that is not its folder game."):argname "PATH"
  command:option("--libraries", "The folder that `./dev package love` made."):argname "FOLDER"
  command:option("--love-js", "The folder of npm's love.js, for the web."):argname "FOLDER"
  command:option("--love-windows", "LÖVE's own folder for Windows, to fuse an .exe as well."):argname "FOLDER"
end

---@param options table
---@return table<string, true> words of --only
local function only_of(options)
  local only = {}
  for _, word in ipairs(options.only) do
    only[word] = true
  end
  return only
end

---@param options table
local function check_usage(options)
  local is_for_web, only = options["for"] == "web", only_of(options)
  local function forbid(is_wrong, message) return is_wrong and common.misused(message, "pack") end
  local extension = is_for_web and ".zip" or ".love"
  forbid(options.output:lower():sub(-#extension) ~= extension, "the name of --output must end in " .. extension)
  forbid(is_for_web and (next(only) or options.love_windows), "--only and --love-windows do not go with --for web")
  forbid(not is_for_web and options.love_js, "--love-js goes with --for web")
  forbid(only.here and (#options.only > 1 or options.libraries), "--only here goes with no other, nor with --libraries")
  forbid(options.love_windows and next(only) and not only.windows, "--love-windows needs the library for Windows")
  if options.set[1] or options.without[1] then
    common.warn "--set and --without hold for the check alone, and are not packed"
  end
end

---@param options table
---@return string[] paths that of --output, and then that of the fused game, if there is to be one
local function output_paths(options)
  return { options.output, options.love_windows and options.output:sub(1, -#".love" - 1) .. "-windows.zip" }
end

---@param game tw.cli.Game
---@return string? folder its own copy of Talewick
local function carried_by(game)
  return game.folder and disk.examine(game.folder .. "/talewick") and game.folder .. "/talewick" or nil
end

---@param game tw.cli.Game
---@param folders string[] the systems that are needed
---@param options table
---@return string folder
local function find_package(game, folders, options)
  local folder = libraries.find_package(folders, options.libraries, carried_by(game))
  if libraries.first_difference(folder) then
    local message = "these libraries were built from other sources than this Talewick; run `./dev package love` again"
    common.warn(message, { file = folder })
  end
  return folder
end

---@param game tw.cli.Game
---@param options table
---@return tw.cli.Files files of the game, with the layer and no library
local function gather(game, options)
  local carried = carried_by(game)
  local changed = carried and libraries.first_difference(carried)
  if changed then
    local message = "this differs from this Talewick's own layer, which is packed in its place"
    common.warn(message, { file = carried .. "/" .. changed })
  end
  local files = game:gather(Contents.new(options["for"] == "web", output_paths(options)))
  return templates.place(files, "talewick/", templates.layer())
end

---@param files tw.cli.Files
---@param library tw.cli.Files
---@return string bytes of a .love
local function with_library(files, library)
  return archive.of(templates.place(templates.place({}, "", files), "talewick/", library))
end

---@param game tw.cli.Game
---@param options table
---@return tw.cli.Output[]
local function for_web(game, options)
  local package_folder, love_js = find_package(game, { "web" }, options), web.find_love_js(options.love_js, game.folder)
  local site = web.site(archive.of(gather(game, options)), game.names, love_js, package_folder)
  return { { path = options.output, bytes = archive.of(site), purpose = "the web" } }
end

---@param game tw.cli.Game
---@param options table
---@return tw.cli.Output[]
local function for_this_machine(game, options)
  local bytes = with_library(gather(game, options), libraries.running())
  return { { path = options.output, bytes = bytes, purpose = "this system alone" } }
end

---@param game tw.cli.Game
---@param options table
---@return tw.cli.Output[]
local function for_desktops(game, options)
  local only, folders, names = only_of(options), {}, {}
  for _, system in ipairs(SYSTEMS) do
    if only[system.word] or not next(only) then
      names[#names + 1] = system.name
      table.move(system.folders, 1, #system.folders, #folders + 1, folders)
    end
  end
  local package_folder = find_package(game, folders, options)
  local love = options.love_windows and windows.read_love(options.love_windows)
  local files = gather(game, options)
  local bytes = with_library(files, libraries.packaged(package_folder, folders))
  local outputs = { { path = options.output, bytes = bytes, purpose = table.concat(names, ", ") } }
  if not love then return outputs end
  local name = templates.file_name(options.output:match "([^/]*)%.[^./]*$")
  local fused = windows.fuse(love, with_library(files, libraries.packaged(package_folder, { "windows-x86_64" })), name)
  outputs[2] = { path = output_paths(options)[2], bytes = archive.of(fused), purpose = "Windows, with LÖVE" }
  return outputs
end

---@param options table
function pack.run(options)
  check_usage(options)
  local game = Game.open(options)
  for _, path in ipairs(output_paths(options)) do
    writer.check(path)
  end
  local make = options["for"] == "web" and for_web or only_of(options).here and for_this_machine or for_desktops
  for _, output in ipairs(make(game, options)) do
    writer.write_text(output.path, output.bytes)
    local note = ("Wrote %s (%.1f MB), for %s.\n"):format(output.path, #output.bytes / 1e6, output.purpose)
    io.stderr:write(common.printable(note))
  end
end

return pack
