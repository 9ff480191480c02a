-- Whatever a mod overrides or removes, the game opens: with the mod, or without it and with the mod to blame.
local json = require "dkjson"
local memory = require "spec.support.memory"
local scratch = require "spec.support.scratch"
local stage = require "spec.support.stage"
local tw = require "talewick"

local SOURCE = "spec/format/sound/game.yaml"
local VALUES = { "word", 7, true, { "word" }, { text = "word" }, json.null }

local function pick(list) return list[math.random(#list)] end

local function keys_of(node)
  local keys = {}
  for key in pairs(node) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

-- A way down the definition that ends in a directive, as a mod would write it.
local function directive_for(node, depth)
  local id = type(node) == "table" and node.id or nil
  if type(node) ~= "table" or not next(node) or depth > 0 and math.random(3) == 1 then
    local field = type(node) == "table" and not node[1] and next(node) and pick(keys_of(node)) or "text"
    return pick { { id = id, remove = true }, { override = true, [field] = pick(VALUES), id = id } }
  end
  local key = pick(keys_of(node))
  if node[1] then return { directive_for(node[key], depth + 1) } end
  local made = { [key] = directive_for(node[key], depth + 1) }
  made.id = depth > 0 and id or nil
  return made
end

describe("a random directive", function()
  it("never keeps the game from opening, and any fault of it names the mod", function()
    math.randomseed(19)
    local definition, files, kept = assert(assert(tw.new()):read(SOURCE)), {}, 0
    for _, path in ipairs { "game.yaml", "commands.json", "layout/hall.json", "stories/tale.yaml", "tables/gems.yaml" } do
      files["p/" .. path] = scratch.read("spec/format/sound/" .. path)
    end
    for _ = 1, math.tointeger(os.getenv "TALEWICK_DAMAGE" or 100) do
      local text = json.encode(directive_for(definition, 0))
      files["p/plugins/m/content.json"] = text
      local engine <close> = assert(memory.engine(files))
      local game, err = engine:play "p"
      assert(game, text .. ": " .. tostring(err))
      local is_kept = true
      for _, warning in ipairs(stage.only("warning", stage.drain(game))) do
        if warning.code ~= warning.reason then
          is_kept = false
          assert.equal("m", warning.plugin, text)
        end
      end
      kept = kept + (is_kept and 1 or 0)
      game:close()
    end
    assert.is_true(kept > 0)
  end)
end)
