local content = require "spec.love.content"
local harness = require "spec.love.harness"
local scratch = require "spec.support.scratch"

local RATE = 1000

local function wave(seconds, channels)
  channels = channels or 1
  local samples = ("\0\64\0\64\0\192\0\192"):rep(math.floor(seconds * RATE * channels / 4))
  local format = string.pack("<I2I2I4I4I2I2", 1, channels, RATE, RATE * 2 * channels, 2 * channels, 16)
  return "RIFF" .. string.pack("<s4", "WAVEfmt " .. string.pack("<s4", format) .. "data" .. string.pack("<s4", samples))
end

-- A device plays in real time, so these outlast any run: they end only when a spec says so.
local LONG_SECONDS = 100
local LONG = wave(LONG_SECONDS)

local function with_clips(files, names)
  for name in names:gmatch "%S+" do
    files["game/audio/" .. name .. ".wav"] = LONG
  end
  return files
end

local function adventure(intro, names, more) return with_clips(content.adventure(intro, more), names) end

local function story(body, names) return with_clips(content.story("title: Start\n---\n" .. body .. "\n===\n"), names or "") end

local function run(code, files, driver)
  local start = driver == "off" and "" or ("listener.turn_on %q"):format(driver or "null")
  local prelude = 'local listener = dofile(root .. "/spec/love/inside/listener.lua") local after, go_on = listener.after, listener.next '
  return harness.run(prelude .. start .. "\n" .. code, files)
end

describe("music in LÖVE", function()
  it("cross-fades, leaves the same track undisturbed, and fades out at a stop", function()
    local files = adventure("[{ music: a }, One., { music: b }, Two., { music: b }, Three., { music: { stop: true } }, Four.]", "a b")
    local code = "listener.play() return { after(0.5), after(1), go_on(0.25), after(1), go_on(), go_on(0.5), after(0.5) }"
    assert.same({ "a 50", "a 100", "a 75, b 25", "b 100", "b 100", "b 50", "" }, run(code, files))
  end)

  it("resumes a track where it was after a pop, but begins a replaced one again", function()
    local intro = "[{ music: a }, One., { music: { push: b } }, Two., { music: { pop: true } }, Three., { music: b }, Four., { music: a }, Five.]"
    local code = [[
      listener.play()
      after(1)
      listener.source("a"):seek(50)
      local function is_far() return listener.source("a"):tell() >= 49 end
      return { go_on(1), go_on(1), is_far(), go_on(1), go_on(1), is_far() }]]
    assert.same({ "b 100", "a 100", true, "b 100", "a 100", false }, run(code, adventure(intro, "a b")))
  end)

  it("pauses for a piece played once, ducks under a stinger, which may be a sound, and comes back", function()
    local files = adventure("[{ music: a }, One., { music: { once: tune } }, Two., { music: { stinger: hit } }, Three.]", "a tune bang")
    local code = [[
      listener.play(nil, { sfx = { hit = "bang.wav" } })
      after(1)
      local heard = { go_on(1) }
      listener.run_out "tune"
      heard[2], heard[3] = after(2), go_on(1)
      listener.run_out "bang"
      return { heard, after(1) }]]
    assert.same({ { "tune 100", "a 100", "a 35, bang 100" }, "a 100" }, run(code, files))
  end)

  it("follows a load and an undo, and pops to a track that was pushed over before the save", function()
    local files = adventure("[{ music: a }, { music: { push: b } }, One., { music: { pop: true } }, { sfx: step }, Two.]", "a b c step")
    files["game/game.yaml"] = files["game/game.yaml"]:gsub("{ gain: coin }", "{ gain: coin }, { music: c }")
    local code = [[
      local session, mixer = listener.play()
      after(1)
      local save, heard = session:save(), {}
      assert(session:load(save))
      heard[1], heard[2] = after(0), go_on(1)
      assert(session:load(save))
      heard[3], heard[4] = after(1), go_on(1)
      go_on()
      assert(session.game:act("look", "rug"))
      heard[5] = after(5)
      assert(session:undo())
      heard[6] = after(1)
      mixer:stop()
      return { heard, after(0) }]]
    assert.same({ { "b 100", "a 100, step 100", "b 100", "a 100, step 100", "c 100, step 100", "a 100" }, "" }, run(code, files))
  end)

  it("leaves only the last track of a skipped cutscene", function()
    local scene = "{ sfx: step }, { say: [ada, Hi.], voice: hi }, { music: a }, { music: { once: a } }, { music: { stinger: a } }, { music: b }"
    local code = "local session = listener.play() local before = after(0) assert(session.game:skip()) return { before, after(1) }"
    assert.same({ "hi 100, step 100", "b 100" }, run(code, adventure("[{ cutscene: [" .. scene .. "] }, After.]", "a b hi step")))
  end)

  it("plays a title's track, which a new language disturbs only if it has its own file", function()
    local code = [[
      local _, mixer = listener.play()
      mixer:play_music "a"
      local heard = { after(1) }
      listener.configure "de"
      mixer:play_music "a"
      heard[2] = after(0)
      listener.configure "fr"
      heard[3] = after(1)
      mixer:play_music(nil)
      return { heard, after(1) }]]
    assert.same({ { "a 100", "a 100", "fr/a 100" }, "" }, run(code, story("One.", "a fr/a")))
  end)
end)

describe("sounds in LÖVE", function()
  it("overlap, from Yarn too, and pause in a menu with the voice while the music goes on", function()
    local code = [[
      local _, mixer = listener.play()
      mixer:set_volumes { music = 0.8, sounds = 0.5, voices = 0.25 }
      mixer:play_music "a"
      local heard = { after(1) }
      mixer:set_paused(true)
      heard[2] = after(1)
      mixer:set_paused(false)
      return { heard, after(1) }]]
    local all = "a 28, hi 25, step 50, step 50"
    assert.same({ { all, "a 80" }, all }, run(code, story('<<sfx step>>\n<<sfx "step">>\n<<sfx>>\n<<music>>\nHi. #voice:hi', "a hi step")))
  end)

  it("keep a ring and the music through a flood, and wait for a source when LÖVE has none", function()
    local code = [[
      local _, mixer = listener.play()
      repeat until not love.audio.newSource(love.sound.newDecoder "game/audio/other.wav", "stream"):play()
      mixer:play_music "a"
      for _ = 1, 2 do mixer:play_sound("ring", { loop = true }) end
      mixer:play_sound "step"
      local when_full = after(1):gsub("other 100,? ?", "")
      love.audio.stop()
      local when_free = after(0)
      for _ = 1, 100 do mixer:play_sound "step" end
      local flood, steps = after(0):gsub(", step 100", "")
      mixer:stop_sound "step"
      mixer:stop_sound "ring"
      return { when_full, when_free, flood, steps, after(0) }]]
    assert.same({ "", "a 100, ring 100", "a 100, ring 100", 23, "a 100" }, run(code, story("One.", "a other ring step")))
  end)

  it("reach the device", function()
    local output = scratch.folder() .. "/played.wav"
    local settings = scratch.folder { conf = "sample-type=int16\n[wave]\nfile=" .. output .. "\n" } .. "/conf"
    local code = [[
      listener.turn_on("wave", %q)
      listener.play()
      after(0)
      while listener.source("step"):tell() < 0.2 do love.timer.sleep(0.01) end
      return true]]
    run(code:format(settings), story("<<sfx step>>", "step"), "off")
    local played, peak = scratch.read(output), 0
    for at = select(2, played:find "data....") + 1, #played - 1, 2 do
      peak = math.max(peak, (string.unpack("<i2", played, at)))
    end
    assert.is_true(peak > 4000)
  end)

  it("are reported once for each file that is missing or cannot be played", function()
    local files = story(("<<sfx gone>>\n<<sfx text>>\n<<sfx cut>>\n<<sfx wide>>\n<<sfx empty>>\n"):rep(2) .. "Hi. #voice:lost")
    files["game/audio/text.ogg"], files["game/audio/cut.wav"] = "words", LONG:sub(1, 20)
    files["game/audio/wide.wav"], files["game/audio/empty.wav"] = wave(1, 4), wave(0)
    local said, problems = table.unpack(run("local session = listener.play() after(3) return { session:line().shown, listener.problems }", files))
    assert.same({ "Hi.", 6 }, { said, #problems })
    assert.equal('there is no file audio/gone for the sound "gone"', problems[1])
    assert.equal("game/audio/text.ogg: cannot play this file: it must be mono or stereo Ogg Vorbis, MP3, WAV or FLAC, and named so", problems[2])
    assert.contains("game/audio/cut.wav: cannot play this file: ", problems[3])
    assert.contains("game/audio/wide.wav: cannot play this file: it must be mono or stereo", problems[4])
    assert.contains("game/audio/empty.wav: cannot play this file: ", problems[5])
    assert.equal('there is no file audio/lost for the voice "lost"', problems[6])
  end)

  it("are not missed in a game with no audio folder, unless it lists a file", function()
    local code = [[
      for _, audio in ipairs { false, 3, "x", { sfx = 3 }, { sfx = { "step" } }, { sfx = { step = {} } }, { sfx = { step = "foot.ogg" } } } do
        listener.play(nil, audio or nil)
        after(0)
      end
      return listener.problems]]
    assert.same({ 'there is no file audio/foot.ogg for the sound "step"' }, run(code, story "<<sfx step>>"))
  end)
end)

describe("a voiced line in LÖVE", function()
  local TIMING = [[
    local session, mixer = listener.play { text_speed = 10 }
    mixer:set_volumes { voices = %d }
    local whole_at
    for frame = 1, 80 do
      after(0)
      if session:line().text == "Next." then return { whole_at, frame / 8 } end
      whole_at = whole_at or session:line().hidden == "" and frame / 8
    end
    return { whole_at, "never" }]]

  local function timing(text, seconds, driver, volume)
    local files = story(text .. " #voice:clip\nNext.")
    files["game/audio/clip.wav"] = wave(seconds)
    return run(TIMING:format(volume or 1), files, driver)
  end

  it("lasts as long as its clip, and its text keeps up, with a device or without", function()
    local text = "0123456789[pause=1000/]0123456789"
    assert.same({ 1, 1.25 }, timing(text, 1.25))
    assert.same({ 1, 1.25 }, timing(text, 1.25, "missing"))
    assert.same({ 3, 8 }, timing(text, 8))
  end)

  it("waits for the reader when voices are at 0, or audio is off", function()
    assert.same({ 2, "never" }, timing(("0123456789"):rep(2), 1, "null", 0))
    assert.same({ 2, "never" }, timing(("0123456789"):rep(2), 1, "off"))
  end)

  it("outlasts its reading time in the background, and goes back to it when voices are turned off", function()
    local code = [[
      local session, mixer = listener.play { idle = true }
      assert(session:start("Start", { channel = "bark" }))
      local heard, open = after(20), #session.lines
      mixer:set_volumes { voices = 0 }
      return { heard, open, after(0), #session.lines }]]
    assert.same({ "hi 100", 1, "", 0 }, run(code, story("Hi. #voice:hi", "hi")))
  end)

  it("is cut when it is dismissed, loaded over or stopped", function()
    local code = [[
      local session = listener.play()
      local heard, save = { after(0) }, session:save()
      heard[2] = go_on()
      assert(session:load(save))
      heard[3] = after(0)
      assert(session:stop())
      return { heard, after(0) }]]
    assert.same({ { "one 100", "two 100", "one 100" }, "" }, run(code, story("One. #voice:one\nTwo. #voice:two", "one two")))
  end)

  it("plays the recording of a .yarnproject, and a file that audio.voices lists", function()
    local files = story "Hi. #line:hi"
    files["game/game.yarnproject"] = [[
      { "projectFileVersion": 3, "sourceFiles": ["*.yarn"], "baseLanguage": "en", "localisation": { "en": { "assets": "./takes" } } }]]
    files["game/takes/hi.wav"] = LONG
    assert.equal("game/takes/hi 100", run("listener.play() return after(0)", files))
    local listed = adventure("[{ say: [ada, Hi.], id: hi }]", "take2", "audio: { voices: { hi: take2.wav } }")
    assert.equal("take2 100", run('listener.play(nil, { voices = { hi = "take2.wav" } }) return after(0)', listed))
  end)
end)
