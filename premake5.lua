-- The only build description. It runs under premake5, and under premake4 with --file=premake5.lua.
-- One run describes one target, as in `premake5 --target=windows gmake`. scripts/build fetches the sources first.
local workspace = workspace or solution
local is_premake5 = filter ~= nil
local generate = dofile "scripts/premake/generate.lua"

local SANITIZERS = "-fsanitize=address,undefined"

-- Those with a `triple` are for packages, and Zig compiles them. The others are for this machine, with its compiler.
local TARGETS = {
  release = { compile = "-O2 -g -flto=auto", link = "-O2 -flto=auto" },
  debug = { compile = "-O0 -g" },
  sanitize = {
    compile = "-O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all " .. SANITIZERS,
    link = SANITIZERS,
  },
  threads = { compile = "-O1 -g1 -fsanitize=thread", link = "-fsanitize=thread" },
  fuzz = {
    compiler = "clang",
    compile = "-O1 -g -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp -fno-sanitize-recover=all "
      .. "-DTW_FENCED_ARENAS "
      .. SANITIZERS,
    link = SANITIZERS .. " -Wl,--wrap=luaL_openlibs",
    engine_files = { "spec/fuzz/libfuzzer/lua_hook.c" },
  },
  linux = { triple = "x86_64-linux-gnu.2.17", compile = "-O2 -flto", link = "-O2 -flto" },
  ["linux-arm64"] = { triple = "aarch64-linux-gnu.2.17" },
  windows = { triple = "x86_64-windows-gnu", system = "windows" },
  ["macos-arm64"] = { triple = "aarch64-macos.11.0", system = "macos" },
  ["macos-x86_64"] = { triple = "x86_64-macos.10.13", system = "macos" },
  web = { triple = "wasm32-wasi", system = "web" },
}

-- A source whose name ends in _posix, _windows or _wasi is built where that is the first of `variants` that it has.
local SYSTEMS = {
  linux = {
    variants = { "posix" },
    compile = "-fPIC -D_XOPEN_SOURCE=700 -DLUA_USE_LINUX",
    links = { "m", "pthread", "dl" },
    extensions = { library = ".so", module = ".so", program = "" },
    name_library = "-Wl,-soname,libtalewick.so",
    own_folder = "$$ORIGIN",
    program = "-rdynamic",
  },
  macos = {
    variants = { "posix" },
    compile = "-fPIC -D_DARWIN_C_SOURCE -DLUA_USE_MACOSX",
    extensions = { library = ".dylib", module = ".so", program = "" },
    name_library = "-Wl,-install_name,@rpath/libtalewick.dylib",
    own_folder = "@loader_path",
    module = "-Wl,-undefined,dynamic_lookup",
    program = "-rdynamic",
  },
  windows = {
    variants = { "windows" },
    -- MinGW's printf and strtod round as the others' do, on every release of Windows.
    compile = "-D__USE_MINGW_ANSI_STDIO=1 -DWIN32_LEAN_AND_MEAN",
    extensions = { library = ".dll", module = ".dll", program = ".exe" },
    name_library = "-Wl,--out-implib,../../windows/talewick.lib",
    program = "-Wl,--stack,8388608 ../../../bindings/system/talewick.manifest",
  },
  web = {
    variants = { "wasi", "posix" },
    compile = "-D_XOPEN_SOURCE=700 -D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_PROCESS_CLOCKS "
      .. "-msimd128 -mexception-handling -mllvm -wasm-enable-sjlj",
    links = { "wasi-emulated-signal", "wasi-emulated-process-clocks" },
    extensions = { program = ".wasm" },
    program = "-Wl,-z,stack-size=8388608",
  },
}

newoption { trigger = "target", value = "NAME", description = "What to build for; release unless given" }
local target_name = _OPTIONS.target or "release"
local target = TARGETS[target_name] or error("there is no target " .. target_name, 0)
local system_name = target.system or not target.triple and os.isdir "/System/Library" and "macos" or "linux"
local system = SYSTEMS[system_name]

local SOURCES, MAKEFILES = "build/sources/", "build/make/" .. target_name
local FROM_MAKEFILES = "../../../"

---Arithmetic must give the same bits everywhere, so no multiplication is fused with an addition.
local ALWAYS = "-ffp-contract=off -fno-math-errno -fsigned-char -DYAML_DECLARE_STATIC -DUTF8PROC_STATIC "
  .. "-DCJSON_HIDE_SYMBOLS"
local TRIPLE = target.triple and "-target " .. target.triple or ""

---@param name string
---@return boolean
local function suits_system(name)
  local stem, variant = name:match "^(.*)_(%l+)%.c$"
  if variant ~= "posix" and variant ~= "windows" and variant ~= "wasi" then return true end
  for _, wanted in ipairs(system.variants) do
    if os.isfile(stem .. "_" .. wanted .. ".c") then return wanted == variant end
  end
  return false
end

---@param patterns string[]
---@return string[]
local function sources(patterns)
  local found = {}
  for _, pattern in ipairs(patterns) do
    for _, name in ipairs(os.matchfiles(pattern)) do
      found[#found + 1] = suits_system(name) and name or nil
    end
  end
  return found
end

---@param folder string within build/sources
---@param names string
---@return string[]
local function their(folder, names)
  local found = {}
  for name in names:gmatch "%S+" do
    found[#found + 1] = SOURCES .. folder .. "/" .. name .. ".c"
  end
  return found
end

---premake4 names an object after its source's last part alone, so those must differ within one project.
---@param about table
local function begin_project(about)
  project(about.project)
  kind(about.kind)
  language "C"
  files(about.files)
  includedirs { "core/include", "bindings" }
  buildoptions { TRIPLE, system.compile, ALWAYS, about.compile or "" }
  buildoptions { about.is_visible and "" or "-fvisibility=hidden", target.triple and "-g0" or "" }
  for folder in (about.headers or ""):gmatch "%S+" do
    buildoptions { "-isystem " .. FROM_MAKEFILES .. SOURCES .. folder }
  end
  if not is_premake5 and not target.triple then flags { "Symbols" } end
end

---Declares another's code. It is not instrumented, so all the targets for this machine share one build of it.
---@param about table
local function library(about)
  local folder = "build/objects/" .. (target.triple and target_name or "libraries")
  about.kind = "StaticLib"
  begin_project(about)
  includedirs { "core" }
  buildoptions { "-O2 -w" }
  targetdir(folder)
  objdir(folder .. "/" .. about.project)
end

---Declares a binary of our own, made in `build/<target>/<folder>`.
---@param about table
local function binary(about)
  begin_project(about)
  targetname(about.name)
  targetprefix(about.prefix or "")
  targetextension(about.extension)
  targetdir("build/" .. target_name .. (about.folder or ""))
  objdir("build/objects/" .. target_name .. "/" .. about.project)
  buildoptions { "-std=c11 -Wall -Wextra -Werror", target.compile or "-O2" }
  linkoptions { TRIPLE, target.link or "", about.link or "" }
  links(about.links)
  links(system.links or {})
  for _, folder in ipairs(system.own_folder and about.finds_engine_in or {}) do
    linkoptions { "-Wl,-rpath,'" .. system.own_folder .. folder .. "'" }
  end
end

workspace "talewick"
configurations { "default" }
location(MAKEFILES)
local tools = target.triple and "CC=zig cc\nAR=zig ar\n" or target.compiler and "CC=" .. target.compiler .. "\n"
generate.file(MAKEFILES .. "/tools", tools or "")

-- The libraries of others.

local LUA_CORE = [[lapi lauxlib lbaselib lcode lctype ldebug ldump lfunc lgc llex lmathlib lmem lobject lopcodes
  lparser lstate lstring lstrlib ltable ltablib ltm lundump lutf8lib lvm lzio]]
local LUA_REST = "lcorolib ldblib linit liolib loadlib loslib"
local LUA_FLAGS = [[-DLUA_COMPAT_5_3 -DLUA_USER_H='"libraries/lua_settings.h"']]

local LUA_FILES = { their("lua/src", LUA_CORE .. " " .. LUA_REST), "bindings/libraries/lua_calls.c" }
library { project = "lua", files = LUA_FILES, headers = "lua/src", compile = LUA_FLAGS }

-- The executable has a Lua of its own, and shows it to the C modules that a script requires.
local executable_lua = system.variants[1] == "posix" and "visible_lua" or "lua"
if executable_lua ~= "lua" then
  library { project = executable_lua, files = LUA_FILES, headers = "lua/src", compile = LUA_FLAGS, is_visible = true }
end

library {
  project = "parsers",
  files = {
    their("lpeg", "lpcap lpcode lpprint lptree lpvm"),
    their("libyaml/src", "api parser reader scanner"),
    their("cjson", "cJSON"),
    their("utf8proc", "utf8proc"),
  },
  headers = "lua/src libyaml/include",
  compile = "-DNDEBUG -DENABLE_LOCALES "
    .. [[-DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5 -DYAML_VERSION_STRING='""']],
}

local ZLIB_FLAGS = "-DNOCRYPT -DNOUNCRYPT -DNO_GZIP -DUSE_FILE32API -DZ_HAVE_UNISTD_H"
library {
  project = "unzip",
  files = {
    their("zlib", "adler32 crc32 inffast inflate inftrees zutil"),
    their("zlib/contrib/minizip", "ioapi unzip"),
  },
  headers = "zlib",
  compile = ZLIB_FLAGS,
}

-- Only the command line writes archives. This needs `unzip` after it.
library {
  project = "zip",
  files = { their("zlib", "deflate trees"), their("zlib/contrib/minizip", "zip") },
  headers = "zlib",
  compile = ZLIB_FLAGS,
}

-- musl's sources ask for two headers that not every system has, and need nothing from them.
generate.file("build/generated/empty/endian.h", "")
generate.file("build/generated/empty/features.h", "")
library {
  project = "musl",
  files = {
    their("musl/src/math", "acos asin atan atan2 cos exp log log10 log2 pow sin tan"),
    their("musl/src/math", "exp_data log_data log2_data pow_data __cos __sin __tan __rem_pio2 __rem_pio2_large"),
    their("musl/src/math", "__math_divzero __math_invalid __math_oflow __math_uflow __math_xflow"),
    their("musl/src/string", "memmem"),
  },
  compile = ("-include libraries/musl_settings.h -idirafter @build/generated/empty -iquote @%smusl/src/internal "
    .. "-iquote @%smusl/arch/generic"):format(SOURCES, SOURCES):gsub("@", FROM_MAKEFILES),
}

library { project = "sha256", files = their("libmd/src", "sha2"), headers = "libmd/include" }
includedirs { "bindings/libraries/libmd" }

local has_libedit = system.variants[1] == "posix"
if has_libedit then
  generate.libedit_headers(SOURCES .. "libedit/src")
  library {
    project = "libedit",
    files = {
      their("libedit/src", "chared chartype common el eln emacs hist history historyn keymacro literal map parse"),
      their("libedit/src", "prompt read reallocarr refresh search sig terminal tokenizer tty unvis vi vis"),
      their("libedit/src", system_name == "linux" and "strlcat strlcpy" or ""),
      "bindings/libraries/libedit/termcap.c",
    },
    headers = "libedit/src",
  }
  includedirs { "bindings/libraries/libedit" }
end

-- Talewick.

local SHIPPED = { "lua/**.lua", "tables/**.yaml", "plugins/**.lua", "plugins/**.json" }
local embedded = generate.embedded_files("build/generated/embedded_files.c", SHIPPED, true)
local is_web = system_name == "web"
local ENGINE_NEEDS = { "parsers", "unzip", "lua", "musl" }

binary {
  project = "engine",
  kind = is_web and "StaticLib" or "SharedLib",
  name = "talewick",
  prefix = "lib",
  extension = system.extensions.library or ".a",
  files = { sources { "core/**.c", "bindings/plugin/*.c", "bindings/shared/*.c" }, embedded, target.engine_files },
  headers = "lua/src libyaml/include cjson utf8proc zlib zlib/contrib/minizip",
  compile = "-DTW_BUILDING_LIBRARY",
  link = system.name_library,
  links = ENGINE_NEEDS,
}
includedirs { "core" }

local HOST_FILES = sources { "bindings/host/*.c", "bindings/shared/*.c", "bindings/system/disk*.c" }
local COPIED_INTO_GAMES = { "templates/**.*", "lua/talewick/love.lua", "lua/talewick/love/**.*" }
local WEB_RUNTIME = is_web and "bindings/libraries/long_jumps_wasi.c" or {}

binary {
  project = "cli",
  kind = "ConsoleApp",
  name = "talewick",
  extension = system.extensions.program,
  files = {
    HOST_FILES,
    WEB_RUNTIME,
    sources { "bindings/*.c", "bindings/system/*.c" },
    generate.embedded_argparse("build/generated/argparse_source.c", SOURCES .. "argparse/src/argparse.lua"),
    generate.cli_files("build/generated/cli_files.c", COPIED_INTO_GAMES),
  },
  headers = "lua/src utf8proc libmd/include zlib zlib/contrib/minizip" .. (has_libedit and " libedit/src" or ""),
  compile = LUA_FLAGS,
  link = system.program,
  links = { "engine", "parsers", "zip", "unzip", executable_lua, "musl", "sha256", has_libedit and "libedit" or nil },
  -- Beside it in a build, and in lib/ once it is installed in bin/.
  finds_engine_in = { "", "/../lib" },
}
includedirs { "core" }

---Declares the module for a host's own Lua.
---@param name string
---@param version string
---@param headers string within build/sources
local function lua_module(name, version, headers)
  local dll = "lua" .. version:gsub("%.", "")
  local imports = system_name == "windows" and dll .. ".lib"
  binary {
    project = name,
    kind = "SharedLib",
    name = "talewick",
    extension = system.extensions.module,
    folder = "/lua/" .. version,
    files = HOST_FILES,
    headers = headers,
    compile = "-DTW_BUILDING_MODULE",
    link = imports or system.module,
    links = { "engine" },
    -- Two folders up in a build or an installation, and beside it in a rock.
    finds_engine_in = { "/../..", "" },
  }
  includedirs { "core" }
  if not imports then return end
  local declarations = { SOURCES .. headers .. "/lua.h", SOURCES .. headers .. "/lauxlib.h" }
  declarations[3] = version == "5.1" and "bindings/shared/lua_compat.h" or nil
  generate.lua_exports(MAKEFILES .. "/" .. dll .. ".def", dll .. ".dll", declarations)
  prebuildcommands { ("zig dlltool -m i386:x86-64 -d %s.def -l %s"):format(dll, imports) }
end

if is_web then
  -- It has files of its own, without the command line's, and the linker then leaves the engine's alone.
  local FOR_BROWSERS = { "tables/**.yaml", "plugins/**.lua", "plugins/**.json" }
  for _, name in ipairs(os.matchfiles "lua/talewick/*.lua") do
    -- These two are for a host's own Lua, which a browser's module never runs.
    if name ~= "lua/talewick/love.lua" and name ~= "lua/talewick/testing.lua" then table.insert(FOR_BROWSERS, name) end
  end
  for folder in ("host sandbox strings template"):gmatch "%S+" do
    table.insert(FOR_BROWSERS, "lua/talewick/" .. folder .. "/*.lua")
  end
  binary {
    project = "web_module",
    kind = "ConsoleApp",
    name = "talewick",
    extension = ".wasm",
    folder = "/js",
    files = { "bindings/web/*.c", WEB_RUNTIME, generate.embedded_files("build/generated/web_files.c", FOR_BROWSERS) },
    link = "-mexec-model=reactor " .. system.program,
    links = { "engine", ENGINE_NEEDS },
  }
  includedirs { "core" }
else
  lua_module("lua54_module", "5.4", "lua/src")
  -- LuaJIT keeps to the headers of Lua 5.1.
  lua_module("luajit_module", "5.1", "lua51/src")
end

-- Only the wheel needs Python's headers, so scripts/package says where they are.
local python_headers = os.getenv "TALEWICK_PYTHON_HEADERS"
if python_headers then
  -- The engine's objects are linked in, and hidden, so that no other copy of the engine can take their place. Naming
  -- the engine's library too has it built first, and the linker then leaves it out.
  local engine_objects = ("../../objects/%s/engine/default/*.o"):format(target_name)
  binary {
    project = "python_module",
    kind = "SharedLib",
    name = "_native",
    extension = ".abi3.so",
    folder = "/python",
    files = { "bindings/python/native/*.c" },
    -- Debian keeps pyconfig.h in a folder for each processor, where Zig does not look.
    compile = "-DNDEBUG -isystem " .. python_headers .. " -idirafter /usr/include",
    link = engine_objects .. " -Wl,--as-needed,--version-script,../../../bindings/python/native/exports.map",
    links = { "engine", ENGINE_NEEDS },
  }
end
