local in_window = require "spec.love.window"

local function game(room, layout, more)
  return {
    ["game/game.yaml"] = ([[
id: test
hero: me
theme: { smooth: false }
start: { room: hall, inventory: [coin] }
items: { coin: { name: coin, stack: true, icon: coin }, key: { name: key, icon: key } }
rooms: [{ id: hall, name: Hall, %s }]
%s]]):format(room, more or "characters: { me: { name: Me } }"),
    ["game/layout/hall.yaml"] = layout,
  }
end

describe("the stock player's room", function()
  it("draws props at their foot, by their size and depth, and takes clicks only on what is opaque", function()
    local files = game(
      "decor: wall, hero: false, props: { far: { name: far, img: red.png }, near: { name: near, img: green } }",
      "props: { far: { x: 100, y: 200, h: 80 }, near: { x: 140, y: 210, origin: [0.5, 0.5], z: 100 } }"
    )
    local code = [[
      paint("game/art/wall.png", 16, 10, BLUE) paint("game/art/red.png", 20, 40, RED) paint("game/art/green.png", 96, 96, GREEN, 8)
      begin()
      local hidden_corner = bounds(GREEN, { 100, 170, 20, 30 })
      return { bounds(BLUE), bounds(RED), bounds(GREEN), hidden_corner, player.box "thing near" }]]
    assert.same({ { 0, 0, 640, 400 }, { 80, 120, 40, 80 }, { 100, 170, 80, 80 }, false, { 100, 170, 80, 80 } }, in_window(code, files))
  end)

  it("labels what is missing, and shows a picture that appears under `watch`", function()
    local files =
      game("decor: wall, props: { kettle: { img: kettle.png } }, hotspots: { rug: { name: a rug } }", "props: { kettle: { x: 99, y: 99 } }")
    local code = [[
      begin { watch = true }
      local before = { shows "|kettle.png|", shows "|wall|", shows "|a rug|", shows "|Me|" }
      paint("game/art/kettle.png", 20, 20, RED)
      player.frames(12)
      return { before, shows "|kettle.png|", bounds(RED) }]]
    assert.same({ { true, true, true, true }, false, { 89, 79, 20, 20 } }, in_window(code, files))
  end)

  it("gives a character the sprite of what it does, at the scale of its depth, and follows it with the camera", function()
    local files = game(
      "look: { coin: 'A line that takes a good while to show.' }",
      "{ width: 1000, entries: { default: [100, 200] }, scale: [[200, 0.5], [400, 1]],"
        .. " walk: { area: [[0, 200], [1000, 200], [1000, 400], [0, 400]] } }",
      "characters: { me: { name: Me, height: 120, sprites: { idle: idle, walk: [walk], talk: talk } } }"
    )
    local code = [[
      paint("game/art/idle.png", 10, 20, RED) paint("game/art/walk.png", 10, 20, GREEN) paint("game/art/talk.png", 10, 10, BLUE)
      local app = begin()
      local standing = bounds(RED)
      player.click("thing coin", 2)
      local talking = bounds(BLUE)
      player.settle()
      player.click_at(600, 300)
      local is_walking = bounds(GREEN) ~= false
      player.settle()
      return { standing, talking, is_walking, bounds(RED)[4], player.view().camera.x, math.floor(bounds(RED)[1] + bounds(RED)[3] / 2 + 0.5) }]]
    assert.same({ { 85, 140, 30, 60 }, { 85, 170, 30, 30 }, true, 90, 280, 320 }, in_window(code, files))
  end)

  it("draws layers by their role while their condition holds, and the backdrop again where it hides a prop", function()
    local files = game(
      [[decor: wall, hero: false, props: { box: { img: red } },
        stage: { layers: [{ id: leaf, image: green, role: foreground, visible: summer }] }]],
      [[{ props: { box: { x: 100, y: 200, h: 100 } }, layers: { leaf: { x: 50, y: 100, h: 50 } },
          occluders: { post: { polygon: [ [100, 0], [300, 0], [300, 300], [100, 300] ], z: 250 } } }]]
    )
    local code = [[
      paint("game/art/wall.png", 16, 10, BLUE) paint("game/art/red.png", 8, 8, RED) paint("game/art/green.png", 8, 8, GREEN)
      local app = begin()
      local winter = { bounds(RED), bounds(GREEN) }
      app.session:set("summer", true)
      return { winter, { bounds(RED), bounds(GREEN) } }]]
    assert.same({ { { 50, 100, 50, 100 }, false }, { { 50, 150, 50, 50 }, { 50, 100, 50, 50 } } }, in_window(code, files))
  end)

  it("counts a stack, greys a used item, and takes art from a zipped mod before the game's", function()
    local files = game("on: [{ verb: look, a: coin, do: [{ gain: coin, count: 41 }, { gain: key }, { used: key }] }]", "{}")
    files["skin/plugin.json"] = '{ "name": "skin" }'
    local code = [[
      paint("game/art/coin.png", 8, 8, RED) paint("game/art/key.png", 8, 8, BLUE) paint("skin/art/coin.png", 8, 8, GREEN)
      os.execute(("cd '%s' && mkdir mods && zip -qr mods/skin.zip skin"):format(love.filesystem.getSource()))
      local app = begin()
      player.click("thing coin", 2)
      player.settle()
      local coin, key = player.box "thing coin", player.box "thing key"
      return { shows "|42|", bounds(GREEN, coin) ~= false, bounds(RED, coin), bounds(BLUE, key), player.count_pixels(0.27, 0.27, 0.27, key) > 500 }]]
    assert.same({ true, true, false, false, true }, in_window(code, files))
  end)

  it("outlives a damaged picture, and fields of the wrong shape", function()
    local files = game(
      "decor: [1], stage: { layers: [3, { image: {} }], lights: 7, emitters: [{ kind: frogs }] }, props: { box: { img: box } }",
      "props: { box: { x: 9, y: 9 } }",
      "characters: { me: { name: Me, sprites: 4, height: tall, color: 12, portrait: [] } }\ntitleScreen: 3\ncredits: 1\nui: [2]\nsaves: x"
    )
    files["game/art/box.png"] = "not a picture"
    local code = [[
      local app = begin()
      local is_told = shows "game/art/box.png: this picture cannot be shown"
      player.click("thing coin", 2)
      player.settle()
      player.click "menu"
      player.click "saves"
      return { is_told, player.can_click "save 3" }]]
    assert.same({ true, true }, in_window(code, files))
  end)
end)
