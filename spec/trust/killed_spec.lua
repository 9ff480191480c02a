local scratch = require "spec.support.scratch"

describe("a process that is killed at any point of a save", function()
  it("leaves the old save or the new one, whole", function()
    local folder = scratch.folder()
    local killer, save = folder .. "/killer.so", folder .. "/save.json"
    local built = scratch.execute { "cc", "-shared", "-fPIC", "-D_GNU_SOURCE", "spec/trust/kill_at_call.c", "-o", killer, "-ldl" }
    assert.same({ 0, "" }, { built.status, built.err })
    -- A sanitizer must be the first library that is loaded, so this is always the release build.
    local function play(script, env)
      local command = { "build/release/talewick", "play", "examples/well", "--seed", "1", "--script", "-" }
      return scratch.execute(command, { input = script .. "save " .. save .. "\n", env = env }).status
    end
    play "use rope with hook\n"
    local new = scratch.read(save)
    play ""
    local old, left = scratch.read(save), {}
    for moment = 1, 100 do
      scratch.write(save, old)
      local status = play("use rope with hook\n", ("KILL_AT=%d LD_PRELOAD=%s"):format(moment, killer))
      if status == 0 then break end
      assert.equal(137, status)
      left[moment] = ({ [old] = "o", [new] = "n" })[scratch.read(save)] or "?"
    end
    assert.matches("^oooooooo+n+$", table.concat(left))
  end)
end)
