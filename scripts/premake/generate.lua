-- Writes the sources that premake5.lua builds from other files, into build/generated.
local generate = {}

---@param name string
---@return string?
local function read_file(name)
  local file = io.open(name, "rb")
  if not file then return nil end
  local text = file:read("*a")
  file:close()
  return text
end

---@param command string
local function run(command)
  local pipe = assert(io.popen(command))
  pipe:read "*a"
  pipe:close()
end

---The file is left alone when it would not change, so that make has nothing to do.
---@param output string
---@param source string
function generate.file(output, source)
  if read_file(output) == source then return end
  os.mkdir(path.getdirectory(output))
  local file = assert(io.open(output, "wb"))
  file:write(source)
  file:close()
end

---@param text string
---@return string
local function c_string(text)
  local escaped = text:gsub(
    '[%z%c"\\?\128-\255]',
    function(byte) return byte == "\n" and '\\n"\n"' or string.format("\\%03o", byte:byte()) end
  )
  return '"' .. escaped .. '"'
end

-- What most starts need. Compiling it each time would take as long as all the rest of a draw.
local PRECOMPILED =
  { "definitions", "host/*", "cli/*", "cli/play/*", "check/*", "check/*/*", "sandbox/*", "template/*" }

---@param name string
---@param module string
---@return string? code its length in eight digits, and then the bytecode; nil where no Lua 5.4 is there to make it
local function bytecode_of(name, module)
  local made = "build/generated/bytecode/" .. module
  local source = read_file(name)
  if read_file(made .. ".lua") ~= source then
    os.mkdir(path.getdirectory(made))
    local script = ("io.write(string.dump(assert(load(io.read 'a', '=%s'))))"):format(module)
    run(('lua5.4 -e "%s" <"%s" >"%s" 2>/dev/null'):format(script, name, made))
    generate.file(made .. ".lua", source)
  end
  local code = read_file(made) or ""
  return code ~= "" and ("%08d"):format(#code) .. code or nil
end

---@param lines string[]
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

---@param patterns string[]
---@return string[] names sorted
local function matching(patterns)
  local names = {}
  for _, pattern in ipairs(patterns) do
    for _, name in ipairs(os.matchfiles(pattern)) do
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

---Builds files into the library.
---@param output string
---@param patterns string[]
---@param has_bytecode boolean
---@return string output
function generate.embedded_files(output, patterns, has_bytecode)
  local lines = { '#include "document/files.h"', "const tw_embedded_file tw_embedded_files[] = {" }
  for _, name in ipairs(matching(patterns)) do
    lines[#lines + 1] = '{"' .. name .. '",\n' .. c_string(read_file(name)) .. "},"
  end
  if has_bytecode then add_bytecode(lines) end
  generate.file(output, table.concat(lines, "\n") .. "\n{0}};\n")
  return output
end

---Builds files of any kind into the executable.
---@param output string
---@param patterns string[]
---@return string output
function generate.cli_files(output, patterns)
  local lines = { '#include "system/cli_files.h"', "const tw_cli_file tw_cli_files[] = {" }
  for _, name in ipairs(matching(patterns)) do
    local bytes = read_file(name)
    lines[#lines + 1] = '{"' .. name .. '",\n' .. c_string(bytes) .. ", " .. #bytes .. "},"
  end
  generate.file(output, table.concat(lines, "\n") .. "\n{0}};\n")
  return output
end

---Builds argparse into the executable, which then needs no Lua path.
---@param output string
---@param name string
---@return string output
function generate.embedded_argparse(output, name)
  local source, code = c_string(read_file(name)), c_string(bytecode_of(name, "argparse") or "")
  generate.file(output, "const char tw_argparse_source[] = " .. source .. ", tw_argparse_bytecode[] = " .. code .. ";")
  return output
end

---libedit makes headers from its own sources, with a script.
---@param folder string its sources
function generate.libedit_headers(folder)
  if os.isfile(folder .. "/func.h") then return end
  run(("cd %s && export AWK=awk && "):format(folder) .. [[
    for name in vi emacs common; do sh makelist -h $name.c >$name.h; done &&
    sh makelist -fh vi.h emacs.h common.h >fcns.h && sh makelist -bh vi.c emacs.c common.c >help.h &&
    sh makelist -fc vi.h emacs.h common.h >func.h]])
end

---On Windows a module names the DLL that has its host's Lua. This lists what that DLL exports, for dlltool.
---@param output string
---@param dll string
---@param headers string[]
function generate.lua_exports(output, dll, headers)
  local lines = { "LIBRARY " .. dll, "EXPORTS" }
  for _, header in ipairs(headers) do
    for name in read_file(header):gmatch "_API[^;(]-%((luaL?_[%w_]+)%)" do
      lines[#lines + 1] = name
    end
  end
  generate.file(output, table.concat(lines, "\n") .. "\n")
end

return generate
