-- The only build description. It runs under premake5, and under premake4 as `premake4 --file=premake5.lua gmake`.
local workspace = workspace or solution
local is_premake5 = filter ~= nil

local CONFIGURATIONS = {
  { name = "release", compile = { "-O2", "-g", "-flto=auto" }, link = { "-O2", "-flto=auto" } },
  { name = "debug", compile = { "-O0", "-g" }, link = {} },
  {
    name = "sanitize",
    compile = { "-O1", "-g1", "-fno-omit-frame-pointer", "-fsanitize=address,undefined", "-fno-sanitize-recover=all" },
    link = { "-fsanitize=address,undefined" },
  },
  { name = "threads", compile = { "-O1", "-g1", "-fsanitize=thread" }, link = { "-fsanitize=thread" } },
  -- Only clang has libFuzzer; scripts/fuzz chooses it.
  {
    name = "fuzz",
    compile = {
      "-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -DTW_FENCED_ARENAS",
      "-fno-sanitize-coverage=trace-cmp",
    },
    link = { "-fsanitize=address,undefined" },
  },
}

local function only_for(name)
  if is_premake5 then
    filter(name and ("configurations:" .. name) or {})
  else
    configuration(name or {})
  end
end

local function read_file(name)
  local file = io.open(name, "rb")
  if not file then return nil end
  local text = file:read("*a")
  file:close()
  return text
end

local function output_of(command)
  local pipe = assert(io.popen(command))
  local text = pipe:read("*a")
  pipe:close()
  return (text:gsub("%s+$", ""))
end

local function pkg_config(arguments) return (output_of("pkg-config " .. arguments):gsub("%-I", "-isystem ")) end

-- The file is left alone when it would not change, so that make has nothing to do.
local function write_source(output, source)
  if read_file(output) == source then return end
  os.mkdir(path.getdirectory(output))
  local file = assert(io.open(output, "wb"))
  file:write(source)
  file:close()
end

local function c_string(text)
  local escaped = text:gsub(
    '[%z%c"\\?\128-\255]',
    function(byte) return byte == "\n" and '\\n"\n"' or string.format("\\%03o", byte:byte()) end
  )
  return '"' .. escaped .. '"'
end

-- What most starts need. Compiling it each time would take as long as all the rest of a draw.
local PRECOMPILED = { "host/*", "cli/*", "cli/play/*", "check/*", "check/*/*", "sandbox/*", "template/*" }

-- Its length in eight digits, and then Lua 5.4's bytecode; nil where that Lua is not there to make it.
local function bytecode_of(name, module)
  local made = "build/generated/bytecode/" .. module
  local source = read_file(name)
  if read_file(made .. ".lua") ~= source then
    os.mkdir(path.getdirectory(made))
    local script = ("io.write(string.dump(assert(load(io.read 'a', '=%s'))))"):format(module)
    output_of(('lua5.4 -e "%s" <"%s" >"%s" 2>/dev/null'):format(script, name, made))
    write_source(made .. ".lua", source)
  end
  local code = read_file(made) or ""
  return code ~= "" and ("%08d"):format(#code) .. code or nil
end

local function add_bytecode(lines)
  for _, pattern in ipairs(PRECOMPILED) do
    local names = os.matchfiles("lua/talewick/" .. pattern .. ".lua")
    table.sort(names)
    for _, name in ipairs(names) do
      local module = name:match("^lua/(.*)%.lua$"):gsub("/init$", ""):gsub("/", ".")
      local code = bytecode_of(name, module)
      if code then lines[#lines + 1] = '{"bytecode/' .. module .. '",\n' .. c_string(code) .. "}," end
    end
  end
end

-- Builds lua/, tables/ and plugins/ into the library.
local function embed(output)
  local names = {}
  for _, pattern in ipairs { "lua/**.lua", "tables/**.yaml", "plugins/**.lua", "plugins/**.json" } do
    for _, name in ipairs(os.matchfiles(pattern)) do
      names[#names + 1] = name
    end
  end
  table.sort(names)
  local lines = { '#include "document/files.h"', "const tw_embedded_file tw_embedded_files[] = {" }
  for _, name in ipairs(names) do
    lines[#lines + 1] = '{"' .. name .. '",\n' .. c_string(read_file(name)) .. "},"
  end
  add_bytecode(lines)
  write_source(output, table.concat(lines, "\n") .. "\n{0}};\n")
end

-- Builds the system's argparse into the executable, which then needs no Lua path. Without it, the rest still builds.
local function embed_argparse(output)
  local name = "/usr/share/lua/5.4/argparse.lua"
  local search = [[lua5.4 -e 'print((package.searchpath("argparse", package.path)) or "")']]
  if not read_file(name) then name = output_of(search) end
  if not read_file(name) then return write_source(output, '#error "the command line needs argparse for Lua 5.4"\n') end
  local source, code = c_string(read_file(name)), c_string(bytecode_of(name, "argparse") or "")
  write_source(output, "const char tw_argparse_source[] = " .. source .. ", tw_argparse_bytecode[] = " .. code .. ";")
end

---Declares one binary, made in `build/<configuration>/<folder>`.
local function binary(about)
  project(about.project)
  kind(about.kind or "SharedLib")
  language "C"
  targetname(about.name)
  targetprefix(about.prefix or "")
  files(about.files)
  includedirs { "core/include", "bindings" }
  defines { about.features or "_XOPEN_SOURCE=700" }
  buildoptions { "-std=c11", "-Wall", "-Wextra", "-Werror", "-fvisibility=hidden" }
  buildoptions { pkg_config("--cflags " .. about.headers) }
  links(about.links or {})
  if is_premake5 then
    symbols "On"
  else
    flags { "Symbols" }
  end
  for _, variant in ipairs(CONFIGURATIONS) do
    only_for(variant.name)
    targetdir("build/" .. variant.name .. (about.folder or ""))
    objdir("build/objects/" .. variant.name .. "/" .. about.project)
    buildoptions(variant.compile)
    linkoptions(variant.link)
  end
  only_for(nil)
end

local function find_engine_in(folder) linkoptions { "-Wl,-rpath,'$$ORIGIN" .. folder .. "'" } end

embed("build/generated/embedded_files.c")
embed_argparse("build/generated/argparse_source.c")

workspace "talewick"
configurations { "release", "debug", "sanitize", "threads", "fuzz" }
location "build/make"

-- premake4 names an object after its source's last part alone, so those must differ within one binary.
binary {
  project = "engine",
  name = "talewick",
  prefix = "lib",
  files = { "core/**.c", "bindings/plugin/*.c", "bindings/shared/*.c", "build/generated/embedded_files.c" },
  headers = "lua5.4 yaml-0.1",
  links = { "lua5.4-lpeg", "lua5.4", "cjson", "yaml", "utf8proc", "m", "pthread" },
}
includedirs { "core" }
linkoptions { "-Wl,-soname,libtalewick.so" }

local HOST_FILES = { "bindings/host/*.c", "bindings/shared/*.c" }

binary {
  project = "cli",
  kind = "ConsoleApp",
  name = "talewick",
  files = { HOST_FILES, "bindings/*.c", "build/generated/argparse_source.c" },
  headers = "lua5.4",
  links = { "engine", "lua5.4-lpeg", "lua5.4", "edit", "md", "utf8proc", "m" },
}
-- Beside it in a build, and in lib/ once it is installed in bin/.
find_engine_in ""
find_engine_in "/../lib"

binary {
  project = "lua54_module",
  name = "talewick",
  folder = "/lua/5.4",
  files = HOST_FILES,
  headers = "lua5.4",
  links = { "engine", "m" },
}
find_engine_in "/../.."

binary {
  project = "luajit_binding",
  name = "talewick-binding",
  folder = "/lua/5.1",
  files = HOST_FILES,
  headers = "luajit",
  links = { "engine", "m" },
}
find_engine_in "/../.."

binary {
  project = "luajit_module",
  name = "talewick",
  folder = "/lua/5.1",
  files = { "bindings/luajit/*.c", "bindings/host/version_check.c" },
  headers = "luajit",
  features = "_GNU_SOURCE",
  links = { "dl" },
}
