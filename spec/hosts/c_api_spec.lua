local scratch = require "spec.support.scratch"

describe("a C host", function()
  it("can have an allocation fail anywhere, with no leak and no half-made change", function()
    local program = scratch.folder() .. "/host"
    local command =
      { "cc", "-std=c11", "-Wall", "-Wextra", "-Werror", "-Icore/include", "spec/hosts/allocation_failures.c" }
    local linking = { "-o", program, "-L" .. scratch.BUILD, "-ltalewick", "-Wl,-rpath," .. scratch.BUILD }
    table.move(linking, 1, #linking, #command + 1, command)
    command[#command + 1] = scratch.BUILD:find "sanitize$" and "-fsanitize=address,undefined" or nil
    assert.same({ status = 0, out = "", err = "" }, scratch.execute(command))
    local ran = scratch.execute { program, "53" }
    assert.matches("^%d%d%d+ runs agreed\n$", ran.out .. ran.err)
  end)

  it("sees only tw_ names in the library", function()
    local symbols = scratch.execute({ "nm", "-D", "--defined-only", "build/release/libtalewick.so" }).out
    local header = scratch.read "core/include/talewick.h"
    assert.contains("tw_engine_open", symbols)
    for name in symbols:gmatch "(%S+)\n" do
      assert.contains(name .. "(", header)
    end
  end)
end)
