-- Files for one spec, removed when it ends, and the command line run on them.
local lfs = require "lfs"

local scratch = {}

scratch.BUILD = lfs.currentdir() .. "/" .. (os.getenv "TALEWICK_BUILD" or "build/release")

local function quoted(word) return "'" .. word:gsub("'", "'\\''") .. "'" end

function scratch.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

function scratch.write(path, text)
  for slash in path:gmatch "()/" do
    lfs.mkdir(path:sub(1, slash))
  end
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

local folders = {}

-- Makes a folder holding `files` (text by relative path), and returns its path.
function scratch.folder(files)
  local path = os.tmpname()
  assert(os.remove(path) and lfs.mkdir(path))
  folders[#folders + 1] = quoted(path)
  for name, text in pairs(files or {}) do
    scratch.write(path .. "/" .. name, text)
  end
  return path
end

function scratch.clean()
  if #folders > 0 then os.execute("rm -rf " .. table.concat(folders, " ")) end
  folders = {}
end

-- Runs a command given as words, and returns { status, out, err }. Options: `input`, `cwd`, `env`.
function scratch.execute(words, options)
  options = options or {}
  local folder, command = scratch.folder { input = options.input or "" }, {}
  for index, word in ipairs(words) do
    command[index] = quoted(word)
  end
  local line = ("cd %s && %s %s <%s/input >%s/out 2>%s/err"):format(
    quoted(options.cwd or "."),
    options.env or "",
    table.concat(command, " "),
    folder,
    folder,
    folder
  )
  local _, how, status = os.execute(line)
  return {
    status = how == "exit" and status or 128 + status,
    out = scratch.read(folder .. "/out"),
    err = scratch.read(folder .. "/err"),
  }
end

function scratch.talewick(arguments, options) return scratch.execute({ scratch.BUILD .. "/talewick", table.unpack(arguments) }, options) end

-- A sanitized module does not load into a stock Lua, so these always use the release build.
local MODULES = { ["lua5.4"] = "build/release/lua/5.4/?.so", luajit = "build/release/lua/5.1/?.so" }

-- Gives a function that runs "lua5.4" or "luajit" on its arguments, with only our module in reach.
function scratch.host(name)
  local env = ("LUA_PATH='' LUA_CPATH_5_4='%s' LUA_CPATH='%s'"):format(MODULES[name], MODULES[name])
  return function(...) return scratch.execute({ name, ... }, { env = env }) end
end

local SANITIZERS = { sanitize = "-fsanitize=address,undefined", threads = "-fsanitize=thread" }

-- Compiles a C host against the build that is being tested, and gives the program's path.
function scratch.c_host(source)
  local program = scratch.folder() .. "/host"
  local command = { "cc", "-std=c11", "-Wall", "-Wextra", "-Werror", "-Icore/include", source, "-o", program }
  table.move({ "-L" .. scratch.BUILD, "-ltalewick", "-Wl,-rpath," .. scratch.BUILD }, 1, 3, #command + 1, command)
  command[#command + 1] = SANITIZERS[scratch.BUILD:match "%a+$"]
  local ran = scratch.execute(command)
  assert(ran.status == 0 and ran.err == "", ran.err)
  return program
end

return scratch
