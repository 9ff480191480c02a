local scratch = require "spec.support.scratch"
local support = require "spec.ports.support"

describe("one list of commands #ports", function()
  local commands, folders = {}, {}

  local function run_list(system)
    if system == "Windows" then support.start_wine() end
    folders[system] = scratch.folder() .. "/Zoë 日本"
    support.run(support.joined({ "node", "spec/ports/list.mjs", folders[system] }, table.unpack(commands[system])))
  end

  local function result(name) return scratch.read(folders.checkout .. "/results/" .. name) end

  lazy_setup(function()
    commands.checkout = { support.BUILD .. "/release/talewick" }
    commands.Linux = { support.unpack "linux-x86_64" .. "/bin/talewick" }
    commands.arm64 = { "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", support.unpack "linux-aarch64" .. "/bin/talewick" }
    commands.Windows = support.wine(support.unpack "windows-x86_64" .. "/bin/talewick.exe")
    commands.Node = { "node", "--no-warnings", support.BUILD .. "/../spec/ports/wasi.mjs" }
    for system in pairs(commands) do
      run_list(system)
    end
  end)

  it("does what it is meant to", function()
    assert.contains('{"kind":"end"', result "walkthrough.out")
    assert.contains("stack overflow", result "overflow.err")
    assert.contains("stack overflow", result "overflow-in-c.err")
    assert.contains('"status": "solved"', result "prove.out")
    assert.equal(2000, select(2, result("waves.out"):gsub("\n", "")))
    assert.contains("nan nan nan nan nan (0/0) nan inf -0.0", result "edges.out")
  end)

  for _, system in ipairs { "Linux", "arm64", "Windows", "Node" } do
    it("gives the same bytes on " .. system, function()
      local compared = scratch.execute { "diff", "-r", folders.checkout .. "/results", folders[system] .. "/results" }
      assert.same({ 0, "" }, { compared.status, compared.out:sub(1, 2000) })
    end)

    it("makes a save on " .. system .. " that loads on all the others", function()
      local load = { "play", "phare-été", "--script", "-", "--load", "other.json", "--format", "jsonl" }
      for other, command in pairs(commands) do
        scratch.write(folders[other] .. "/other.json", scratch.read(folders[system] .. "/results/été.json"))
        local options = { cwd = folders[other], input = "take rail\nstate\n" }
        assert.message(other).equal(result "load.out", support.run(support.joined(command, table.unpack(load)), options))
      end
    end)
  end
end)
