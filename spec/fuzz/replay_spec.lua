-- Runs each fuzz target on the inputs that once showed a fault, and on its seeds. docs/fuzzing.md tells how to add one.
local lfs = require "lfs"
local scratch = require "spec.support.scratch"
local seeds = require "spec.fuzz.seeds"

local KEPT = "spec/fuzz/kept"

local function names_in(folder)
  local names = {}
  for name in lfs.dir(folder) do
    names[#names + 1] = not name:find "^%." and name or nil
  end
  table.sort(names)
  return names
end

describe("the fuzz target", function()
  local program

  lazy_setup(function()
    program = scratch.folder() .. "/replay"
    local command = [[cc @spec/fuzz/compile_flags -Wall -Wextra -Werror spec/fuzz/replay.c spec/fuzz/targets/*.c \
      bindings/system/system.c bindings/system/process_posix.c -o "$1" -L"$2" -Wl,-rpath,"$2" @spec/fuzz/link_flags $3]]
    local sanitizers = scratch.BUILD:find "sanitize$" and "-fsanitize=address,undefined -fno-sanitize-recover=all" or ""
    assert.same({ status = 0, out = "", err = "" }, scratch.execute { "sh", "-c", command, "sh", program, scratch.BUILD, sanitizers })
  end)

  local function replay(target, paths)
    local env = ("LUA_CPATH_5_4='%s/lua/5.4/?.so;;'"):format(scratch.BUILD)
    local ran = scratch.execute({ program, target, table.unpack(paths) }, { env = env })
    assert.same({ 0, "", paths[#paths] }, { ran.status, ran.err, ran.out:match "([^\n]+)\n$" })
  end

  for _, target in ipairs(seeds.TARGETS) do
    it(target .. " finds no fault in its seeds", function()
      local paths = seeds.write(target, scratch.folder())
      assert.is_true(#paths >= 4)
      replay(target, paths)
    end)
  end

  for _, target in ipairs(names_in(KEPT)) do
    for _, name in ipairs(names_in(KEPT .. "/" .. target)) do
      it(("%s finds no fault in %s"):format(target, name), function() replay(target, { ("%s/%s/%s"):format(KEPT, target, name) }) end)
    end
  end
end)
