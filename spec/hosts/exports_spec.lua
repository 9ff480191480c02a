local scratch = require "spec.support.scratch"

local function exports(path)
  local listed, names = scratch.execute { "nm", "-D", "--defined-only", "build/release/" .. path }, {}
  assert.equal("", listed.err)
  for name in listed.out:gmatch "(%S+)\n" do
    names[name] = true
  end
  return names
end

describe("the symbols exported", function()
  it("by the engine are the header's functions, all of them and no others", function()
    local declared = {}
    for name in scratch.read("core/include/talewick.h"):gmatch "\nTW_API [^(]-(tw_[%w_]+)%(" do
      declared[name] = true
    end
    assert.is_true(declared.tw_engine_open)
    assert.same(declared, exports "libtalewick.so")
  end)

  it("by each Lua module are its entry point alone", function()
    local modules = {}
    for path in scratch.execute({ "find", "build/release/lua", "-name", "*.so", "-printf", "%P\n" }).out:gmatch "[^\n]+" do
      modules[path] = exports("lua/" .. path)
    end
    local entry = { luaopen_talewick = true }
    assert.same({ ["5.4/talewick.so"] = entry, ["5.1/talewick.so"] = entry }, modules)
  end)
end)

describe("the engine keeps to its own Lua in a C host that links", function()
  for _, lua in ipairs { "libluajit-5.1.so.2", "liblua5.4.so.0" } do
    it(lua, function()
      local folder = scratch.folder {
        ["p.lua"] = 'require("talewick").func("lua", function() return _VERSION .. " " .. 7 // 2 end)',
        ["t.yaml"] = 'generators: { g: { templates: "{{ lua() }}" } }',
      }
      local compile = 'cc -rdynamic -Icore/include spec/hosts/beside_lua.c -o "$0/host" -Wl,--no-as-needed "-l:$1" -Lbuild/release -ltalewick'
      local run = ' && LD_LIBRARY_PATH=build/release "$0/host" "$0/p.lua" "$0/t.yaml"'
      assert.same({ status = 0, out = "Lua 5.4 3", err = "" }, scratch.execute { "sh", "-c", compile .. run, folder, lua })
    end)
  end
end)
