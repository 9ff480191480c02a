local json = require "dkjson"
local scratch = require "spec.support.scratch"
local support = require "spec.check.support"

local finds, spares, game, hall, list = support.finds, support.spares, support.game, support.hall, support.list

-- No file is opened, so they can be empty.
local function art(files)
  files = files or {}
  files["art/rooms/hall.png"], files["audio/bell.ogg"], files["fonts/serif.ttf"] = "", "", ""
  return files
end

local function codes(files, ...)
  local found = {}
  for index, diagnostic in ipairs((support.check(files, ...))) do
    found[index] = diagnostic.code .. (diagnostic.id and " " .. diagnostic.id or "")
  end
  return found
end

local function yarn(headers, body) return ("%stitle: Start\n---\n%s\n===\n"):format(headers, body) end
local function character(fields, rest) return game(("characters: { ann: { %s } }\n%s"):format(fields, rest or ""), art()) end

local PICTURE, SOUND, FONT = "‸«rooms/hal¦rooms/hall»", "‸«bel¦bell»", "‸«serf¦serif»"

describe("a missing picture", function()
  local function missing(files) finds("asset-missing", { id = "rooms/hal", kind = "picture", meant = "rooms/hall" }, files) end
  for _, fields in ipairs {
    "decor: %s",
    "props: { box: { img: %s } }",
    "props: { box: { states: { shut: %s } } }",
    "props: { box: { img: rooms/hall, anims: { spin: { frames: [%s] } } } }",
    "stage: { layers: [{ id: sky, image: [rooms/hall.png, %s] }] }",
    "onEnter: [{ choice: [{ text: A., img: %s, do: [] }] }]",
    "scripts: [{ id: a, do: [{ minigame: rub, params: { cover: %s } }] }]",
  } do
    missing(hall(fields:format(PICTURE), nil, art()))
  end
  for _, fields in ipairs { "sprites: { idle: %s }", "mouths: { idle: { open: [%s] } }", "variants: [{ if: a, portrait: %s }]" } do
    missing(character(fields:format(PICTURE)))
  end
  for _, fields in ipairs {
    "items: { rope: { icon: %s } }",
    "map: { regions: { world: { image: %s } } }",
    "map: { places: { home: { room: hall, portrait: %s } } }",
    "titleScreen: { decor: %s }",
    "ending: { image: %s }",
    "skin: { icons: { phone: %s } }",
  } do
    missing(game(fields:format(PICTURE), art()))
  end
  missing(art { ["stories/a.yarn"] = yarn("backdrop: " .. PICTURE .. "\n", "Hi.") })

  it("is named once, where it is first written, with the paths that were tried", function()
    local diagnostics, ran = support.check(hall("decor: attic", "titleScreen: { decor: attic }", art()))
    assert.same({ "game.yaml:3 asset-missing" }, support.summary(diagnostics))
    assert.equal("art/en/attic.{png,jpg,jpeg}, art/attic.{png,jpg,jpeg}", diagnostics[1].args.tried)
    assert.equal(0, ran.status)
  end)

  it("is not taken for another frame, or for another file of its folder", function()
    for _, name in ipairs { "people/ann/walk2", "people/ann/sit" } do
      local diagnostics = support.check(hall("decor: " .. name, nil, { ["art/people/ann/walk1.png"] = "" }))
      assert.same({ name }, { diagnostics[1].args.id, diagnostics[1].args.meant })
    end
  end)

  finds("asset-missing", { meant = "rooms/hall" }, hall("decor: ‸«art/rooms/hall.jpg¦rooms/hall.png»", nil, art()))
  spares("asset-missing", "in the folder of the game's language", hall("decor: sign", "lang: fr", art { ["art/fr/sign.jpg"] = "" }))
  spares("asset-missing", "if it is ignored", hall("decor: attic", "lint: { ignore: ['asset-missing:attic'] }", art()))
  spares("asset-missing", "beside a game of one file", hall("decor: rooms/hall", nil, art()), "game.yaml")
  spares("asset-missing", "with a slash after the folder", hall("decor: rooms/hall", nil, art()), "./")
end)

describe("a missing sound or font", function()
  local function missing(files) finds("asset-missing", { id = "bel", kind = "sound", meant = "bell" }, files) end
  for _, command in ipairs { "{ sfx: %s }", "{ music: %s }", "{ music: { stinger: %s } }", "{ say: [hero, Hi.], voice: %s }" } do
    missing(list(command:format(SOUND), nil, art()))
  end
  missing(hall("music: " .. SOUND, nil, art()))
  missing(list("{ sfx: ring }", "audio: { sfx: { ring: " .. SOUND .. " } }", art()))
  missing(art { ["stories/a.yarn"] = yarn("music: " .. SOUND .. "\n", "Hi.") })
  missing(art { ["stories/a.yarn"] = yarn("", "<<sfx " .. SOUND .. ">>") })
  missing(art { ["stories/a.yarn"] = yarn("", "Zoé: Hi. #voice:" .. SOUND) })
  finds("asset-missing", { id = "serf", kind = "font", meant = "serif" }, game("theme: { title_font: " .. FONT .. " }", art()))
  spares("asset-missing", "whose name is computed", art { ["stories/a.yarn"] = yarn("", "<<sfx step{1 + 1}>>") })
end)

describe("a name that works only on its author's machine", function()
  finds("asset-case", { path = "./art/rooms/hall.png" }, hall("decor: ‸«Rooms¦rooms»/hall", nil, art()))
  finds("asset-case", { path = "./art/sky.PNG" }, hall("decor: ‸sky«¦.PNG»", nil, art { ["art/sky.PNG"] = "" }))
  finds("asset-backslash", { meant = "rooms/hall" }, hall("decor: ‸rooms«\\¦/»hall", nil, art()))
  finds("asset-outside", {}, hall("decor: ‸«../art/¦»rooms/hall", nil, art()))
  finds("asset-format", { path = "./art/sky.webp" }, hall("decor: ‸«sky¦rooms/hall»", nil, art { ["art/sky.webp"] = "" }))
  finds("asset-format", { path = "./art/sky.gif" }, hall("decor: ‸«sky.gif¦rooms/hall»", nil, art { ["art/sky.gif"] = "" }))

  it("is found in a folder called Art", function() assert.same({ "asset-case sky" }, codes(hall("decor: sky", nil, { ["Art/sky.png"] = "" }))) end)
end)

describe("a pose", function()
  local CAST = "hero: ann\ncharacters: { ann: { sprites: { wave: rooms/hall }, variants: [{ if: a, sprites: { bow: rooms/hall } }] }, bob: {} }"
  local function missing(who, files) finds("pose-missing", { id = "wav", who = who, meant = "wave" }, files) end
  missing("hero", list("{ pose: [hero, ‸wav«¦e»] }", CAST, art()))
  missing("guest", hall("actors: { guest: { char: ann } }, onEnter: [{ anim: [guest, ‸wav«¦e»] }]", CAST, art()))
  missing("ann", hall("actors: { guest: { char: ann, pose: ‸wav«¦e» } }", CAST, art()))
  spares("pose-missing", "of a variant", list("{ pose: [ann, bow] }", CAST, art()))
  spares("pose-missing", "of a character with no sprites", list("{ pose: [bob, bow] }", CAST, art()))
end)

describe("a field of the stock player's", function()
  finds("field-invalid", {}, game("theme: { density: ‸«big¦2» }", art()))
  finds("field-invalid", {}, game("theme: { colors: { ‸«acent¦accent»: '#102030' } }", art()))
  finds("field-invalid", {}, game("‸«titleScren¦titleScreen»: {}", art()))
  finds("field-invalid", {}, character "sprites: ‸«[rooms/hall]¦{ idle: rooms/hall }»")
  finds("field-invalid", {}, hall("stage: { lights: [{ id: a, kind: ‸«radiall¦radial» }] }", nil, art()))
  finds("color-invalid", { id = "red" }, game("theme: { colors: { ink: ‸«red¦'#ff000080'» } }", art()))

  it(
    "is no colour if YAML takes it for a comment",
    function() assert.same({ "color-invalid #ffd27a" }, codes(game("characters:\n  ann:\n    color: #ffd27a", art()))) end
  )

  it("is noted once for each kind if it is not drawn", function()
    local layout = '{ "entries": { "default": [1, 2] },\n"occluders": { "a": { "layer": "b" } } }'
    local files = game("characters: { ann: { palette: {} }, bob: { palette: {} } }\nending: { password: x }", art { ["layout/hall.json"] = layout })
    local expected = { "game.yaml:1 field-undrawn", "game.yaml:2 field-undrawn", "layout/hall.json:2 field-undrawn" }
    assert.same(expected, support.summary(support.check(files)))
  end)

  it("can be translated", function()
    local folder = scratch.folder(game "titleScreen: { decor: sky, footer: Welcome }\nending: { card: Fin }")
    local engine = require("talewick").new()
    local listed = json.encode(assert(engine:strings(folder)))
    engine:close()
    assert.matches("titleScreen/footer", listed, 1, true)
    assert.matches("ending/card", listed, 1, true)
    assert.is_nil(listed:find("titleScreen/decor", 1, true))
  end)
end)

describe("a game with a host of its own", function()
  local OWN = "theme: dark\ncharacters: { ann: { sprites: 3, sprite: a, weight: 2, color: red, palette: {} } }"

  it(
    "has no finding for its keys and shapes",
    function() assert.same({}, codes(hall("decor: hall, music: calm, stage: { layers: 2, light: 1 }", OWN))) end
  )

  it(
    "is checked only for the kinds that it has a folder for",
    function() assert.same({ "asset-missing calm" }, codes(hall("decor: hall, music: calm", OWN, { ["audio/bell.ogg"] = "" }))) end
  )

  it("gets a note for a name with an extension", function()
    local diagnostics = support.check(hall "music: calm.mp3")
    assert.same({ 1, "asset-elsewhere", "info" }, { #diagnostics, diagnostics[1].code, diagnostics[1].severity })
  end)

  it(
    "may have a plugin whose kind of data is called theme",
    function() assert.same({}, codes(game("", { ["plugins/a.lua"] = support.plugin 'tw.data("theme", {})' }))) end
  )

  it("is told apart from one that the stock player runs", function()
    local function beside(main) return codes({ ["main.lua"] = main, ["game/game.yaml"] = hall("decor: hall")["game.yaml"] }, "game") end
    assert.same({ "asset-missing hall" }, beside 'require("talewick.love").run("game")')
    assert.same({}, beside 'require("talewick.love.session").new("game")')
    assert.same({}, beside 'require("talewick.love").run("other")')
    assert.same({}, beside 'local talewick = require "talewick.love" local session = talewick.play "game"')
  end)
end)

describe("a mod", function()
  local function with_mod(files, icon)
    files["mods/fish/content.yaml"] = "items: { rod: { icon: " .. icon .. ", look: Long. } }"
    files["mods/fish/art/rod.png"], files["mods/fish/art/sheet.json"] = "", "not JSON"
    return files
  end

  finds("asset-missing", { id = "rodd", meant = "rod" }, with_mod(game "", "‸rod«d¦»"), ".", "--plugins", "mods")
  finds("asset-missing", { id = "rodd", meant = "rod" }, with_mod({}, "‸rod«d¦»"), "mods/fish")
  finds("asset-elsewhere", { id = "rooms/hall" }, with_mod({}, "‸«rooms/hall¦rod»"), "mods/fish")
  spares("asset-missing", "for the game's picture", with_mod(game("", art()), "rooms/hall"), ".", "--plugins", "mods")
  spares("asset-missing", "for the keys of a game with no art", with_mod(hall "decor: hall", "rod"), ".", "--plugins", "mods")

  it("may be nothing but art", function()
    local files = hall("decor: sky", nil, art { ["mods/skies/plugin.json"] = '{ "name": "skies" }', ["mods/skies/art/sky.png"] = "" })
    assert.same({}, codes(files, ".", "--plugins", "mods"))
  end)
end)

describe("a key that the stock player would look for in vain", function()
  it("is found among the words, where a host's own are left alone", function()
    assert.same({ "field-invalid" }, codes(game("ui: { setings: Options }", art())))
    assert.same({}, codes(game("ui: { settings: Options, darts: Darts }", art())))
  end)

  it("is found in a layout that places a layer which its room lacks", function()
    local function placing(id)
      local layout = json.encode { entries = { default = { 1, 1 } }, hotspots = { door = { rect = { 1, 1, 9, 9 } } }, layers = { [id] = { x = 1 } } }
      return codes(hall("stage: { layers: [{ id: cloud, image: rooms/hall }] }", nil, art { ["layout/hall.json"] = layout }))
    end
    assert.same({ { "field-invalid" }, {} }, { placing "clouds", placing "cloud" })
  end)
end)
