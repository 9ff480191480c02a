-- The libraries, love.js and LÖVE for Windows are stand-ins here. spec/ports/new_game_spec.lua plays with the real ones.
local harness = require "spec.love.harness"
local lfs = require "lfs"
local scratch = require "spec.support.scratch"
local tw = require "talewick"

local STORY = "title: Start\n---\nHello.\n===\n"
local GAME = "id: moon\ntitle: TITLE\nstart: { room: a }\nrooms: [{ id: a, name: A, onEnter: [{ end: true }] }]\n"
local LIBRARIES = {
  "linux-aarch64/libtalewick.so", "linux-aarch64/lua/5.1/talewick.so", "linux-x86_64/libtalewick.so", "linux-x86_64/lua/5.1/talewick.so",
  "macos/libtalewick.dylib", "macos/lua/5.1/talewick.so", "windows-x86_64/libtalewick.dll", "windows-x86_64/lua/5.1/talewick.dll",
}

local function package_folder(version)
  local files = { ["licences/index.tsv"] = "talewick\ttalewick.txt\t" .. (version or tw.VERSION) .. "\n" }
  for _, path in ipairs { "web/talewick.wasm", "web/love_page.js", "web/love_device.js", table.unpack(LIBRARIES) } do
    files["lib/" .. path] = path
  end
  local folder = scratch.folder(files)
  harness.shell('cp -r lua/talewick/love lua/talewick/love.lua "$1"', folder)
  return folder
end

local function love_js(version)
  local files = { ["src/compat/love.js"] = "js", ["src/compat/love.wasm"] = "wasm", LICENSE = "MIT" }
  files["package.json"] = ('{ "version": "%s" }'):format(version or "11.4.1")
  return scratch.folder(files)
end

local function program_for(machine) return "MZ" .. ("\0"):rep(58) .. ("<I4"):pack(64) .. "PE\0\0" .. ("<I2"):pack(machine) end

local function love_windows(machine)
  local files = { ["love.exe"] = program_for(machine or 0x8664) }
  for name in ("lovec.exe love.dll lua51.dll SDL2.dll OpenAL32.dll license.txt readme.txt"):gmatch "%S+" do
    files[name] = name
  end
  return scratch.folder(files)
end

-- What Info-ZIP reads in an archive, once it has checked every file's CRC.
local function unzipped(archive)
  local folder, files = scratch.folder(), {}
  for path in harness.shell('cd "$1" && LC_ALL=C.UTF-8 unzip -q "$2" && find . -type f -printf "%P\\n"', folder, archive):gmatch "[^\n]+" do
    files[path] = scratch.read(folder .. "/" .. path)
  end
  return files, folder
end

local function names(files, pattern)
  local found = {}
  for name in pairs(files) do
    if pattern then found[#found + 1] = name:match(pattern) end
    if not pattern and not name:find "^talewick/" then found[#found + 1] = name end
  end
  table.sort(found)
  return found
end

describe("talewick pack", function()
  local folder, libraries

  lazy_setup(function() libraries = package_folder() end)
  before_each(function() folder = scratch.folder { ["my/main.lua"] = "-- mine", ["my/game/a.yarn"] = STORY } end)

  local function write(path, text) return scratch.write(folder .. "/" .. path, text) end
  local function link(target, path) assert(lfs.link(target, folder .. "/" .. path, true)) end
  local function talewick(...) return scratch.talewick({ "pack", ... }, { cwd = folder }) end
  local function pack(path, ...) return talewick(path, "--output", "out.love", "--libraries", libraries, ...) end

  local function packed(...)
    local ran = pack(...)
    assert.message(ran.err).equal(0, ran.status)
    return unzipped(folder .. "/out.love"), ran.err
  end

  local function assert_refused(ran, words, status)
    assert.contains(words, ran.err)
    assert.equal(status or 1, ran.status)
    assert.equal("", harness.shell('cd "$1" && find . -maxdepth 1 -name "out*"', folder))
  end

  it("writes a game with the layer and the library of every system", function()
    write("my/mods/extra/init.lua", "")
    local files, err = packed "my"
    assert.same({ "game/a.yarn", "main.lua", "mods/extra/init.lua" }, names(files))
    assert.same(LIBRARIES, names(files, "^talewick/lib/(.*)"))
    assert.same({ "-- mine", scratch.read "lua/talewick/love.lua" }, { files["main.lua"], files["talewick/love.lua"] })
    assert.truthy(files["talewick/licences/index.tsv"])
    assert.matches("^Wrote out.love %(%d.%d MB%), for Linux, Windows, macOS.\n$", err)
  end)

  it("carries fewer systems only when asked", function()
    assert.same({ table.unpack(LIBRARIES, 5) }, names(packed("my", "--only", "macos", "--only", "windows"), "^talewick/lib/(.*)"))
  end)

  it("gives back any files as they were, and the same bytes whatever their times, modes and order", function()
    math.randomseed(22)
    local expected, order = { ["main.lua"] = "-- mine", ["game/a.yarn"] = STORY }, {}
    for index = 1, 40 do
      local bytes = {}
      for at = 1, math.random(0, 1) * math.random(1 << math.random(16)) do
        bytes[at] = string.char(math.random(0, index % 2 == 0 and 255 or 3))
      end
      order[index] = ("%s/%d%s"):format(({ "data", "é t é", "日本/'&" })[math.random(3)], index, ({ ".png", ".bin", "" })[math.random(3)])
      expected[order[index]] = table.concat(bytes)
      write("my/" .. order[index], expected[order[index]])
    end
    local files, first = packed "my", scratch.read(folder .. "/out.love")
    assert.same(names(expected), names(files))
    for name, bytes in pairs(expected) do
      assert.message(name).is_true(files[name] == bytes)
    end
    for _, name in ipairs(names(expected)) do
      assert(lfs.touch(write("copy/" .. name, expected[name]), 1e9, 1e9))
    end
    harness.shell('chmod -R 700 "$1/copy"', folder)
    packed(folder .. "/copy/")
    assert.is_true(first == scratch.read(folder .. "/out.love"))
  end)

  describe("supplies main.lua and conf.lua", function()
    local function started(files)
      local love, settings, path = {}, { window = {}, modules = {} }, nil
      assert(load(files["conf.lua"], "conf", "t", { love = love }))()
      love.conf(settings)
      assert(load(files["main.lua"], "main", "t", { require = function() return { run = function(given) path = given end } end }))()
      return { path, settings.identity, settings.window.title }
    end

    it("for a project, from its id and title", function()
      write("bare/game.yaml", GAME:gsub("TITLE", [['"Hi" \ ]=]']]))
      local files = packed "bare"
      assert.same({ "conf.lua", "game/game.yaml", "main.lua" }, names(files))
      assert.same({ "game", "moon", '"Hi" \\ ]=]' }, started(files))
    end)

    it("for stories, from the name of their folder", function() assert.same({ "game", "my", "my" }, started(packed "my/game")) end)

    it("for one story, which takes only its translations and its art along", function()
      write("desk/Été.yarn", "title: Start\n---\nHello. #line:a\n===\n")
      write("desk/Été.fr.csv", "id,text\nline:a,Salut.\n")
      write("desk/art/sky.png", "sky")
      write("desk/diary.txt", "private")
      write("desk/other.yarn", STORY)
      local files = packed "desk/Été.yarn"
      assert.same({ "conf.lua", "game/art/sky.png", "game/Été.fr.csv", "game/Été.yarn", "main.lua" }, names(files))
      assert.same({ "game/Été.yarn", "Été", "Été" }, started(files))
    end)

    it("for the ferry, with the translations in its folder locales", function()
      assert.truthy(names(packed(lfs.currentdir() .. "/examples/ferry"), "^game/locales/.*")[1])
    end)
  end)

  it("takes a project that is not the folder game", function()
    assert(os.rename(folder .. "/my/game", folder .. "/my/tale"))
    assert_refused(pack "my", "name its project or story with --project")
    assert.same({ "main.lua", "tale/a.yarn" }, names((packed("my", "--project", "my/tale"))))
    assert(os.rename(folder .. "/my/tale", folder .. "/tale"))
    assert.same({ "game/a.yarn", "main.lua" }, names((packed("my", "--project", "tale"))))
  end)

  it("makes mods of the plugins that it is given", function()
    for _, path in ipairs { "my/mods/own.lua", "one.lua", "two/init.lua", "more/three/init.lua" } do
      write(path, "")
    end
    local files = packed("my", "--plugins", "one.lua", "--plugins", "two/", "--plugins", "more", "--plugins", "my/mods")
    assert.same({ "one.lua", "own.lua", "three/init.lua", "two/init.lua" }, names(files, "^mods/(.*)"))
  end)

  it("leaves out, and names, what is no part of a game", function()
    local litter = { ".git/HEAD", "main.lua~", "#main.lua#", "game/a.yarn.bak", "game/.a.yarn.swp", "Thumbs.db", "old.love" }
    for _, path in ipairs { "node_modules/x/y.js", "site/love.wasm", "site/index.html", "out.zip", "level.zip", table.unpack(litter) } do
      write("my/" .. path, "x")
    end
    local function for_web(output) return talewick("my", "--for=web", "--output", output, "--libraries", libraries, "--love-js", love_js()) end
    assert.contains("my/out.zip", for_web("my/out.zip").err:match "Left out: [^\n]*")
    local files, err = packed "my"
    assert.same({ "game/a.yarn", "level.zip", "main.lua" }, names(files))
    assert.contains("Left out: my/#main.lua#, my/.git, my/Thumbs.db, my/game/.a.yarn.swp, my/game/a.yarn.bak, my/main.lua~, ", err)
  end)

  it("packs its own layer in place of the game's, and says so if they differ", function()
    harness.shell('cp -r "$1" "$2/my/talewick"', libraries, folder)
    assert.is_nil(select(2, packed "my"):find "warning")
    write("my/talewick/love/files.lua", "-- changed")
    local files, err = packed "my"
    assert.contains("my/talewick/love/files.lua: warning: this differs", err)
    assert.equal(scratch.read "lua/talewick/love/files.lua", files["talewick/love/files.lua"])
  end)

  it("names a file as the engine asks for it, whatever form its accents have", function()
    write("my/e\u{301}.png", "decomposed")
    assert.equal("decomposed", packed("my")["é.png"])
    os.remove(folder .. "/out.love")
    write("my/é.png", "composed")
    assert_refused(pack "my", "would both be packed as é.png")
  end)

  it("follows links, and tells of one that leads out of the game", function()
    write("shared/sky.png", "sky")
    link("../../shared", "my/game/art")
    link("main.lua", "my/same.lua")
    local files, err = packed "my"
    assert.same({ "sky", "-- mine" }, { files["game/art/sky.png"], files["same.lua"] })
    assert.matches("^my/game/art: warning: this link leads out of the game, so [^\n]*/shared is packed too\nWrote", err)
  end)

  for words, spoil in pairs {
    ["my/data/loop: error: this link leads back"] = function() return write("my/data/x", ""), link("..", "my/data/loop") end,
    ["my/lost: error: this link leads to no file"] = function() link("nowhere", "my/lost") end,
    ["my/pipe: error: this is neither a file nor a folder"] = function() harness.shell('mkfifo "$1/my/pipe"', folder) end,
    ["my/a:b: error: LÖVE cannot read a name"] = function() write("my/a:b", "") end,
    ["my/game/a.yarn:3:"] = function() write("my/game/a.yarn", "title: Start\n---\n<<jump Nowhere>>\n===\n") end,
    ["my/mods/bad.lua:1:"] = function() write("my/mods/bad.lua", "this is not Lua") end,
    ["the game needs this file"] = function() write("my/game/stories/old.bak/b.yarn", STORY:gsub("Start", "Other")) end,
  } do
    it("writes nothing, and says " .. words, function()
      spoil()
      assert_refused(pack "my", words)
    end)
  end

  it("refuses what is not a game", function()
    write("lists.yaml", "lists: { a: [b] }\n")
    assert_refused(pack "lists.yaml", "this holds tables, and no game or story")
    assert_refused(pack "absent", "absent")
  end)

  it("says which library it lacks, and how to get it", function()
    local partial = package_folder()
    assert(os.remove(partial .. "/lib/macos/libtalewick.dylib"))
    local ran = talewick("my", "--output", "out.love", "--libraries", partial)
    assert_refused(ran, partial .. " lacks lib/macos/libtalewick.dylib.\nRun `./dev package love`")
    assert_refused(talewick("my", "--output", "out.love", "--libraries", package_folder "0.0.1"), "is of Talewick 0.0.1")
  end)

  it("keeps the mode of what it replaces, and leaves a read-only file alone", function()
    write("out.love", "old")
    harness.shell('chmod 444 "$1/out.love"', folder)
    assert.contains("out.love: error: this file is read-only", pack("my").err)
    assert.equal("old", scratch.read(folder .. "/out.love"))
    harness.shell('chmod 750 "$1/out.love"', folder)
    packed "my"
    assert.equal("750 out.love\n", harness.shell('cd "$1" && stat -c "%a %n" out*', folder))
  end)

  it("refuses options that would do nothing", function()
    assert_refused(talewick "my", "--output", 2)
    assert_refused(talewick("my", "--output", "out.zip"), "must end in .love", 2)
    assert_refused(pack("my", "--for", "web"), "must end in .zip", 2)
    assert_refused(pack("my", "--love-js", "x"), "goes with --for web", 2)
    assert_refused(pack("my", "--only", "here"), "--only here goes with no other", 2)
    assert_refused(pack("my", "--only", "linux", "--love-windows", "x"), "needs the library for Windows", 2)
    assert_refused(pack("my/game", "--project", "my/game"), "has a main.lua", 2)
  end)

  describe("for the web", function()
    local function for_web(path, from) return talewick(path, "--for", "web", "--output", "out.zip", "--libraries", libraries, "--love-js", from) end

    it("writes a page whose title stays text, and a game with no native library", function()
      write("bare/game.yaml", GAME:gsub("TITLE", [['</title><script>"&']]))
      write("bare/extra.dll", "native")
      assert.contains("Left out: bare/extra.dll", for_web("bare", love_js()).err)
      local site, unpacked = unzipped(folder .. "/out.zip")
      assert.same({ "game.love", "index.html", "love.js", "love.js-licence.txt", "love.wasm", "page.js" }, names(site))
      assert.equal("web/talewick.wasm", site["talewick/talewick.wasm"])
      assert.contains("<title>&lt;/title&gt;&lt;script&gt;&quot;&amp;</title>", site["index.html"])
      local game = unzipped(unpacked .. "/game.love")
      assert.same({ { "conf.lua", "game/game.yaml", "main.lua" }, {} }, { names(game), names(game, "^talewick/lib/.*") })
      assert.truthy(game["talewick/love/web/device.lua"])
    end)

    it("says how to get love.js", function()
      assert_refused(for_web("my", "nowhere"), "nowhere is not there.\nRun `npm install love.js@11.4.1`")
      assert_refused(for_web("my", love_js "11.3.0"), "is version 11.3.0")
    end)
  end)

  describe("with LÖVE for Windows", function()
    it("also writes a fused program, with the DLLs and the licence beside it", function()
      assert.same(LIBRARIES, names(packed("my", "--love-windows", love_windows()), "^talewick/lib/(.*)"))
      local files = unzipped(folder .. "/out-windows.zip")
      assert.same({ "OpenAL32.dll", "SDL2.dll", "license.txt", "love.dll", "lua51.dll", "out.exe" }, names(files, "^out/(.*)"))
      packed("my", "--only", "windows")
      assert.is_true(files["out/out.exe"] == program_for(0x8664) .. scratch.read(folder .. "/out.love"))
    end)

    it("refuses another folder, and a LÖVE for 32 bits", function()
      assert_refused(pack("my", "--love-windows", "my"), "it has no love.exe; download the 64-bit zip")
      assert_refused(pack("my", "--love-windows", love_windows(0x14c)), "not for 64-bit Windows")
    end)
  end)
end)
