local content = require "spec.support.content"
local memory = require "spec.support.memory"
local tw = require "talewick"

local function harbour(engine) return assert(engine:play "examples/harbour") end

describe("a host", function()
  it("gets nil and an error for a fault in content, and a raised error for a wrong argument", function()
    local engine = assert(tw.new())
    local game, err = engine:play "nowhere"
    assert.same({ nil, "InvalidDefinition", "nowhere" }, { game, err.code, err.file })
    assert.equal("nowhere: error: " .. err.message .. " [InvalidDefinition]", tostring(err))
    assert.error_matches(function() engine:play(7) end, "string expected")
    assert.error_matches(function() engine:draw("g", { count = "2" }) end, '"count" must be a whole number')
    assert.error_matches(function() engine:draw("g", { sead = 1 }) end, 'unknown option "sead"')
    assert.error_matches(function() harbour(engine):answer "1" end, "number expected")
    assert.error_matches(function() harbour(engine).next(engine) end, "talewick.game expected")
  end)

  it("gets a Lua error for use after close, while a game outlives its engine", function()
    local engine = assert(tw.new())
    local game = harbour(engine)
    engine:close()
    engine:close()
    assert.error_matches(function() engine:list() end, "this engine is closed")
    collectgarbage()
    assert.equal("line", game:next().kind)
    game:close()
    assert.error_matches(function() game:next() end, "this game is closed")
  end)

  it("has games that share nothing", function()
    local engine = assert(tw.new())
    local one, other = harbour(engine), harbour(engine)
    content.answer(one, select(2, content.run(one)), 1)
    assert.same({ { gold = 7 }, { gold = 12 } }, { one:state().variables, other:state().variables })
  end)

  it("defines its own action, in place of the shipped one, as a transaction", function()
    local engine, attempts = assert(tw.new()), 0
    assert(engine:action("give_item", {
      writes = { inventory = true },
      run = function(game, args)
        attempts = attempts + 1
        game:gain(args.Item)
        if attempts == 1 then error "the shelf is stuck" end
        return "Received"
      end,
    }))
    local game = harbour(engine)
    local _, failure = content.answer(game, select(2, content.run(game)), 1)
    assert.contains("the shelf is stuck", failure.message)
    assert.same({}, game:state().inventory)
    assert(game:retry())
    content.run(game)
    assert.same({ 2, { "warehouse_key" } }, { attempts, game:state().inventory })
  end)

  it("defines its own filter, which cannot call back into the engine or close it", function()
    local engine = assert(memory.engine { ["t.yaml"] = "generators: {g: {templates: \"{{ 'a'|own }}\"}}" })
    local inside
    assert(engine:filter("own", function(text) return inside and inside(engine) or text .. "!" end))
    assert(engine:load "t.yaml")
    for _, method in ipairs { engine.list, engine.close } do
      inside = method
      assert.fails("PluginError", "cannot call back into its engine", engine:draw "g")
    end
    inside = nil
    assert.same({ "a!" }, coroutine.wrap(function() return engine:draw("g").results end)())
  end)

  it("has the faults of its reader and its sink reported", function()
    local engine = assert(tw.new {
      reader = {
        read = function() error("disk on fire", 0) end,
        list = function() return {} end,
      },
    })
    assert.refused("file-unreadable", { cause = "disk on fire" }, engine:read "a.json")
    assert(engine:load(tw.tables.directory()))
    local full = {
      write = function() return nil, "no space" end,
    }
    assert.refused("write-failed", { cause = "no space" }, engine:write("table.oracle", {}, full))
  end)

  it("may list a file as an empty folder, as LÖVE does", function()
    local reader = memory.reader { ["t/a.yaml"] = "generators: {g: {templates: x}}" }
    local engine = assert(tw.new {
      reader = {
        read = reader.read,
        list = function(path) return reader.list(path) or {} end,
      },
    })
    assert(engine:load "t")
    assert.same({ "x" }, engine:draw("g").results)
  end)
end)
