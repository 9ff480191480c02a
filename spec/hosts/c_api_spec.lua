local scratch = require "spec.support.scratch"

describe("a C host", function()
  it("can have an allocation fail anywhere, with no leak and no half-made change #slow", function()
    local program = scratch.c_host "spec/hosts/allocation_failures.c"
    local ran = scratch.execute { program, "53" }
    assert.matches("^%d%d%d+ runs agreed\n$", ran.out .. ran.err)
  end)

  for compiler, language in pairs { cc = { "c", "-std=c11" }, ["c++"] = { "c++", "-std=c++11" } } do
    it("compiles and links with " .. compiler .. ", under every warning", function()
      local source = [[
        #include <talewick.h>
        int main(void) {
          tw_engine *engine;
          tw_status status = tw_engine_open(NULL, &engine);
          tw_engine_close(engine);
          return status != TW_OK;
        }]]
      local program = scratch.folder() .. "/host"
      local command = { compiler, "-x", language[1], language[2], "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Icore/include", "-" }
      table.move({ "-o", program, "-Lbuild/release", "-ltalewick" }, 1, 4, #command + 1, command)
      assert.same({ status = 0, out = "", err = "" }, scratch.execute(command, { input = source }))
      assert.same({ status = 0, out = "", err = "" }, scratch.execute({ program }, { env = "LD_LIBRARY_PATH=build/release" }))
    end)
  end

  it("is told on every function who owns what", function()
    local header = scratch.read "core/include/talewick.h"
    local stated = 0
    for comment, name in header:gmatch "([^\n]*)\nTW_API [^(]-([%w_]+)%(" do
      assert.message(name).truthy(comment:find "Memory: .*%*/$")
      stated = stated + 1
    end
    assert.equal(select(2, header:gsub("\nTW_API ", "")), stated)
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
