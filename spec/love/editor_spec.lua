local harness = require "spec.love.harness"
local lfs = require "lfs"
local scratch = require "spec.support.scratch"

local GAME = [=[
id: spec
hero: ada
characters: { ada: { name: Ada }, bob: { name: Bob } }
verbs: [{ id: look, label: Look }]
rooms:
  - id: hall
    name: Hall
    hotspots: { rug: { name: rug }, "café 1": { name: café } }
    props: { box: { name: box, states: { open: a, shut: b } } }
    actors: { bob: { char: bob } }
start: { room: hall }
]=]

-- `drag`, `click` and `keys` are the author's hands. `text` is the layout's file as it now is.
local OPEN = [=[
  local told, labels = {}, {}
  local session = assert(talewick.play("game", { watch = true }))
  session:update(0)
  local function open()
    return require("talewick.love.editor.overlay").new {
      session = session, path = "game",
      tell = function(text) told[#told + 1] = text end,
      label = function(text) labels[text] = true end,
    }
  end
  local editor = open()
  local function drag(x, y, dx, dy, button)
    editor:press(x, y, button or 1)
    editor:move(x + dx, y + dy)
    editor:release()
  end
  local function click(x, y, button) drag(x, y, 0, 0, button) end
  local function keys(names) for name in names:gmatch "%S+" do assert(editor:key(name), name) end end
  local function text(extension) return (love.filesystem.read("game/layout/hall." .. (extension or "json"))) end
  local function played() return session.game:content().layouts.hall end
]=]

local RUG = '{ "hotspots": { "rug": { "rect": [100, 100, 50, 50] } } }'

local function game(code, layout, extension, more)
  local files = more or {}
  files["game/game.yaml"], files["game/layout/hall." .. (extension or "json")] = files["game/game.yaml"] or GAME, layout
  return harness.game(OPEN .. code, files)
end

local function start(folder, home) return harness.start(folder, { cpath = harness.INSTALLED, home = home }) end

-- Gives the file after `code`, which must raise no notice.
local function edited(code, layout, extension)
  local folder = game(code .. " return told", layout, extension)
  assert.same({}, start(folder))
  return scratch.read(folder .. "/game/layout/hall." .. (extension or "json"))
end

local function utf16(text)
  local units = { "\255\254" }
  for _, code in utf8.codes(text) do
    units[#units + 1] = code < 0x10000 and string.pack("<I2", code) or string.pack("<I2I2", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF))
  end
  return table.concat(units)
end

describe("the layout editor", function()
  it("drags each kind of shape, and changes only its numbers", function()
    local layout = "\u{FEFF}"
      .. ([[
{ "note": "é e\u{301} 🎈", "hotspots": { "rug": { "rect": [ %d,%d , %d, 5e1 ], "approach": [%s, 200.25] },
    "café 1": { "poly": [[%d, 20], [%d, 20], [%d, %d] ] } },
  "props": { "box": { "y": %d, "x": 1, "states": { "open": { "x": %d }, "shut": { "x": 7 } } } },
  "actors": { "bob": { "x": %d, "y": 150 } }, "entries": { "default": [%d, 380] }, "points": { "p": [%d, 380] },
  "walkZones": { "a": { "area": [[%d, 300], [300, 300], [300, 395], [0, 395] ], "holes": [ [[%d, 320], [%d, 320], [%d, 350] ] ] },
    "b": { "area": [[400, 300], [600, 300], [600, 395] ] } },
  "walkLinks": { "up": { "from": { "zone": "a", "at": [280, %d] }, "to": { "zone": "b", "at": [580, %d] }, "mode": "jump" } } }
]]):gsub("\\u{301}", "\u{301}"):gsub("\n", "\r\n")
    local code = [[
      drag(120, 120, 10, -5) drag(160, 120, 7, 30) drag(120, 200, 3, 0)
      drag(340, 30, 5, 0) drag(385, 80, 0, 9)
      drag(500, 100, 4, 6) drag(550, 150, -8, 0) drag(50, 380, 2, 0) drag(90, 380, 3, 0)
      drag(0, 300, 12, 0) drag(190, 330, 10, 0) drag(280, 330, 0, 5) drag(580, 330, 0, -5)]]
    local before = layout:format(100, 100, 50, "120.1", 300, 380, 380, 80, 100, 500, 550, 50, 90, 0, 150, 200, 200, 330, 330)
    local after = layout:format(110, 95, 57, "123.1", 305, 385, 385, 89, 106, 504, 542, 52, 93, 12, 160, 210, 210, 335, 325)
    assert.equal(after, edited(code, before))
  end)

  it("edits YAML in blocks and in flow, around its comments, in UTF-8 and UTF-16", function()
    local before = [=[
# The hall 🎈
hotspots:
  rug:   # worn
    rect:
      - &left 100 # left
      - 100
      - 50
      - 50
    note: |
      Two
      lines.
props:
walk:
  area:
  - [10, 300] # door
  - [300, 300] # window
  - - 300
    - 390
  - [10, 390]
  holes: [
    [ [50, 320], [90, 320], [90, 350] ] # table
  ]
]=]
    local after = [=[
# The hall 🎈
hotspots:
  "café 1": { rect: [380, 80, 40, 40] }
  rug:   # worn
    approach: [120, 200]
    rect:
      - &left 105 # left
      - 100
      - 50
      - 50
    note: |
      Two
      lines.
props: { box: { x: 500, y: 100 } }
walk:
  area:
  - [10, 300] # door
  - [150, 280]
  # window
  - - 300
    - 390
  - [10, 390]
  holes: [
    [ [50, 320], [90, 320], [90, 350] ], # table
    [[185, 354], [215, 354], [215, 366], [185, 366]]
  ]
]=]
    local code = [[
      drag(120, 120, 5, 0) keys "a" click(120, 200) keys "n" click(400, 100) keys "n" click(500, 100)
      drag(150, 300, 0, -20, 2) click(300, 300, 2) keys "h" click(200, 360)]]
    local function without_note(text) return (text:gsub("    note: |.-lines.\n", "")) end
    local got = edited(code, before, "yaml")
    assert.equal(after, got)
    assert.equal(utf16(after), edited(code, utf16(before), "yaml"))
    assert.truthy(edited(code, without_note(before), "yaml"):find("      - 50\n    approach: [120, 200]\n", 1, true))
  end)

  it("makes a layout for a room with none, and undoes and redoes all of it", function()
    local code = [[
      keys "n n" click(100, 100) keys "a" click(100, 150) keys "n n n" click(300, 320) keys "w" click(5, 280)
      local made = text()
      keys "z z z z"
      local undone = { text(), played() }
      keys "z y y y y"
      return { made, undone, text() == made, played().actors.bob, told }]]
    local made = [=[
{
  "hotspots": { "rug": { "rect": [80, 80, 40, 40], "approach": [100, 150] } },
  "actors": { "bob": { "x": 300, "y": 320 } },
  "walk": { "area": [[10, 280], [630, 280], [630, 395], [10, 395]] }
}
]=]
    assert.same({ made, {}, true, { x = 300, y = 320 }, { "There is nothing to undo in this room." } }, start(game(code)))
  end)

  it("reaches what lies beneath, nudges, scrolls, and writes nothing for a click or a cancelled drag", function()
    local layout = '{"width":1000,"entries":{"a":[50,350],"b":[%d,350],"far":[%d,350]},"hotspots":{"rug":{"rect":[100,100,%d,50]}}}'
    local code = [[
      drag(120, 120, 1, 1)
      editor:press(120, 120, 1) editor:move(200, 200) keys "escape" editor:release()
      assert(not editor:key "escape" and not editor:key "f2")
      keys "1" drag(120, 120, 20, 20) keys "1" drag(150, 120, -200, 0)
      click(50, 350) click(50, 350) keys "right right escape"
      click(639, 405) assert(editor.camera == 360) keys "left" drag(620, 350, 100, 0)]]
    assert.equal(layout:format(52, 920, 1), edited(code, layout:format(50, 900, 50)))
  end)

  it("adds and deletes any corner in any style, keeps every comment, and can undo it all", function()
    local styles = {
      json = {
        '{"walk":{"area":[[20,20],[600,20],[600,380],[20,380]]}}',
        '{\r\n\t"walk": {\r\n\t\t"area": [\r\n\t\t\t[\r\n\t\t\t\t20,\r\n\t\t\t\t20\r\n\t\t\t],\r\n'
          .. "\t\t\t[600, 20], [600, 380]\r\n\t\t\t,[20, 380]\r\n]}}",
      },
      yml = {
        "walk:\r  area: # a\r    - [20, 20] # b\r    # c\r    - - 600\r      - 20\r    -\r      - 600\r      - 380\r    - [20, 380] # d",
        "walk: { area: [ # a\n  [20, 20], # b\n  [600, 20] , [600, 380], # c\n  [20, 380], # d\n] }\n",
      },
    }
    local code = [[
      local original, seed = text(EXTENSION), 7
      local function random(count) seed = seed * 16807 % 2147483647 return seed % count + 1 end
      local function flat(points) local all = {} for i, p in ipairs(points) do all[i] = p[1] .. "," .. p[2] end return table.concat(all, " ") end
      for step = 1, 30 do
        local points = played().walk.area
        local index = random(#points)
        local from, to = points[index], points[index % #points + 1]
        local x, y = math.floor((from[1] + to[1]) / 2), math.floor((from[2] + to[2]) / 2)
        if #points > 4 and (random(2) == 1 or math.abs(from[1] - x) + math.abs(from[2] - y) < 20) then
          click(from[1], from[2], 2)
          table.remove(points, index)
        else
          -- The new corner goes on a circle, between its neighbours, so that no edge crosses another.
          local first, last = math.atan2(from[2] - 200, from[1] - 310), math.atan2(to[2] - 200, to[1] - 310)
          local angle = first + (last - first) % (2 * math.pi) / 2
          local corner = { math.floor(310 + 170 * math.cos(angle)), math.floor(200 + 170 * math.sin(angle)) }
          drag(x, y, corner[1] - x, corner[2] - y, 2)
          table.insert(points, index + 1, corner)
        end
        assert(flat(points) == flat(played().walk.area), (told[1] or flat(points)) .. text(EXTENSION))
        assert(text(EXTENSION):gsub("[^#abcd]", "") == original:gsub("[^#abcd]", ""), text(EXTENSION))
        if step % 10 == 0 then
          keys(("z "):rep(10))
          assert(text(EXTENSION) == original)
        end
      end
      return told]]
    for extension, layouts in pairs(styles) do
      for _, layout in ipairs(layouts) do
        assert.same({}, start(game(code:gsub("EXTENSION", ("%q"):format(extension)), layout, extension)))
      end
    end
  end)

  it("writes through a link, keeps the mode, and leaves nothing else behind", function()
    local folder, home = game("drag(120, 120, 5, 0) return told", nil, nil, { ["kept/hall.json"] = RUG }), harness.home()
    harness.shell('cd "$1" && chmod 640 kept/hall.json && mkdir game/layout && ln -s ../../kept/hall.json game/layout', folder)
    assert.same({}, start(folder, home))
    assert.equal(RUG:gsub("100", "105", 1), scratch.read(folder .. "/kept/hall.json"))
    assert.equal("rw-r-----", lfs.attributes(folder .. "/kept/hall.json", "permissions"))
    assert.equal("link", lfs.symlinkattributes(folder .. "/game/layout/hall.json", "mode"))
    assert.equal("hall.json\n", harness.shell('ls -A "$1/kept" && find "$2" -type f', folder, home.data))
  end)

  describe("refuses, and leaves the file as it was,", function()
    local TRY = "drag(120, 120, 5, 0) return { told, text() or text 'yaml' }"
    local function refused(result, cause, layout)
      assert.equal(1, #result[1])
      assert.matches("Not saved to game/layout/hall.", result[1][1], 1, true)
      assert.matches(cause, result[1][1], 1, true)
      assert.equal(layout or RUG, result[2])
    end

    it("in a .love", function() refused(start(harness.zip(game(TRY, RUG))), "the game is packed") end)

    it("a read-only file", function()
      local folder = game(TRY, RUG)
      harness.shell('chmod 444 "$1/game/layout/hall.json"', folder)
      refused(start(folder), "it is read-only")
    end)

    it("a file that the save folder hides", function()
      refused(start(game(TRY, RUG), harness.home { ["game/layout/hall.json"] = RUG }), "not its own folder")
    end)

    it("a file that has changed since it was read, for a drag and for an undo", function()
      local change = ("edit('game/layout/hall.json', %q) "):format(RUG .. " ")
      refused(start(game(change .. TRY, RUG)), "changed since it was read", RUG .. " ")
      local undo = "drag(120, 120, 5, 0) " .. change .. "keys 'z' return { told, text() }"
      refused(start(game(undo, RUG)), "changed since it was read", RUG .. " ")
    end)

    it("a value that a YAML alias shares", function()
      for _, layout in ipairs {
        "model: &m { rect: [100, 100, 50, 50] }\nhotspots: { rug: { <<: *m } }",
        "hotspots: { rug: { rect: [&n 100, *n, 50, 50] } }",
      } do
        refused(start(game(TRY, layout, "yaml")), "YAML alias", layout)
      end
    end)

    it("a value from a mod, even one that equals the game's", function()
      for _, layout in ipairs { "{}", RUG } do
        local mod = { ["mods/m/plugin.yaml"] = "name: m\nversion: 1.0.0", ["mods/m/layout/hall.json"] = RUG }
        if layout == RUG then mod["mods/m/layout/hall.json"] = RUG:gsub('"rect"', '"override": true, "rect"') end
        refused(start(game(TRY, layout, "json", mod)), "comes from a mod, in mods/m/layout/hall.json", layout)
      end
      local patch = { ["mods/p.lua"] = "require('talewick').patch(function(all) all.layouts.hall.hotspots.rug.rect[1] = 101 end)" }
      refused(start(game(TRY, RUG, "json", patch)), "comes from a mod, in mods/p.lua")
    end)

    it("a new file for a mod's room", function()
      local content = "override: true\nrooms: [{ id: den, name: Den }]\nstart: { room: den }"
      local mod = { ["mods/m/plugin.yaml"] = "name: m\nversion: 1.0.0", ["mods/m/content.yaml"] = content }
      local told = start(game("keys 'w' click(5, 300) return { told[1], love.filesystem.getInfo 'game/layout' }", nil, nil, mod))
      assert.same({ "Not saved to game/layout/den.json: this room comes from a mod, in mods/m/content.yaml." }, told)
    end)

    it("while the game does not load", function()
      refused(start(game("edit('game/game.yaml', '{') " .. TRY, RUG)), "would not load: game/game.yaml:")
    end)
  end)

  it("draws the shapes at the camera, and follows an edit made elsewhere", function()
    local folder = game(
      [[
      local canvas = love.graphics.newCanvas(640, 500)
      local function is_marked(x, y)
        canvas:renderTo(function() love.graphics.clear(0, 0, 1, 1) editor:draw(session.game:view()) end)
        return canvas:newImageData():getPixel(x, y) > 0.9
      end
      local seen = { is_marked(150, 150), is_marked(70, 150) }
      keys "right"
      seen[3], seen[4] = is_marked(150, 150), is_marked(70, 150)
      edit("game/layout/hall.json", text():gsub("50, 50", "50, 90"))
      love.timer.getTime = function() return math.huge end
      return { seen, is_marked(70, 190), labels.rug, told }]],
      (RUG:gsub("^{", '{ "width": 900,'))
    )
    scratch.write(folder .. "/conf.lua", (scratch.read(folder .. "/conf.lua"):gsub('"window", "graphics", ', "")))
    local result = harness.start(folder, { cpath = harness.INSTALLED, window = true })
    assert.same({ { true, false, false, true }, true, true, {} }, result)
  end)
end)
