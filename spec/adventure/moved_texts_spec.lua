-- A translation follows its line when the line's index changes.
local content = require "spec.support.content"
local json = require "dkjson"
local scratch = require "spec.support.scratch"
local stringx = require "pl.stringx"
local tw = require "talewick"

local function write_game(folder, lines, credits) scratch.write(folder .. "/game.json", json.encode(content.door(lines, { credits = credits }))) end

local function without_commas(text) return (text:gsub(",", "")) end

-- Gives the cells of each row, by heading.
local function export(folder)
  local ran = scratch.talewick({ "strings", "export", ".", "--lang", "fr", "--output", "locales/fr.csv" }, { cwd = folder })
  assert.equal(0, ran.status, ran.err)
  local lines, rows = stringx.splitlines(scratch.read(folder .. "/locales/fr.csv")), {}
  local headings = stringx.split(lines[1], ",")
  for index = 2, #lines do
    rows[index - 1] = {}
    for column, cell in ipairs(stringx.split((lines[index]:gsub('"(.-)"', without_commas)), ",")) do
      rows[index - 1][headings[column]] = cell
    end
  end
  return rows
end

-- A project with an exported table, in which each text but "Later" is translated by its capitals, and has a comment.
local function translated(lines, credits)
  local folder = scratch.folder()
  write_game(folder, lines, credits)
  local rows = { "id,text,source,lock,comment" }
  for _, cells in ipairs(export(folder)) do
    local text = cells.source ~= "Later" and cells.source:upper() or ""
    rows[#rows + 1] = table.concat({ cells.id, text, cells.source, cells.lock, "on " .. cells.source }, ",")
  end
  scratch.write(folder .. "/locales/fr.csv", table.concat(rows, "\n"))
  return folder
end

local function open(folder)
  local engine <close> = assert(tw.new())
  local game = assert(engine:play(folder, { lang = "fr" }))
  content.run(game)
  return game
end

local function said(folder)
  local game <close> = open(folder)
  return table.concat(content.act(game, "open", "door"), " ")
end

-- The text and comment of each row of the door's list, in order, after its status if it has one.
local function exported(folder)
  local rows = {}
  for _, cells in ipairs(export(folder)) do
    if cells.id:find "open%-door" then rows[#rows + 1] = (cells.status ~= "" and cells.status .. ":" or "") .. cells.text .. "/" .. cells.comment end
  end
  return table.concat(rows, ", ")
end

describe("in an exported table, the translations of One, Two and Three", function()
  for name, case in pairs {
    ["move down for a new line"] = { { "New", "One", "Two", "Three" }, "New ONE TWO THREE", "missing:/, ONE/on One, TWO/on Two, THREE/on Three" },
    ["move down for a command"] = { { "One", { set = "f" }, "Two", "Three" }, "ONE TWO THREE", "ONE/on One, TWO/on Two, THREE/on Three" },
    ["move up when a line goes"] = { { "Two", "Three" }, "TWO THREE", "TWO/on Two, THREE/on Three, unused:ONE/on One" },
    ["change places"] = { { "Three", "Two", "One" }, "THREE TWO ONE", "THREE/on Three, TWO/on Two, ONE/on One" },
    ["follow a line into a branch"] = {
      { "One", { ["if"] = "!f", ["then"] = { "Two" } }, "Three" },
      "ONE TWO THREE",
      "ONE/on One, TWO/on Two, THREE/on Three",
    },
    ["stay with a line that is only reworded"] = { { "One", "Deux", "Three" }, "ONE TWO THREE", "ONE/on One, outdated:TWO/on Two, THREE/on Three" },
    ["pass to no other line when one is reworded as it moves"] = {
      { "One", "New", "Deux", "Three" },
      "ONE New Deux THREE",
      "ONE/on One, missing:/, missing:/, THREE/on Three, unused:TWO/on Two",
    },
  } do
    it(name .. ", before the next export and after", function()
      local folder = translated { "One", "Two", "Three" }
      write_game(folder, case[1])
      assert.equal(case[2], said(folder))
      assert.equal(case[3], exported(folder))
      assert.equal(case[2], said(folder))
      assert.equal(case[3], exported(folder))
    end)
  end
end)

describe("a moved translation", function()
  it("leaves the comment of an untranslated row that was in its way", function()
    local folder = translated { "One", "Later" }
    write_game(folder, { "New", "One", "Later" })
    assert.equal("missing:/, ONE/on One, missing:/, unused:/on Later", exported(folder))
  end)

  it("reaches the host's texts too", function()
    local folder = translated({ "One" }, { "Words by Ann", "Music by Bob" })
    write_game(folder, { "One" }, { "Art by Cat", "Words by Ann", "Music by Bob" })
    assert.same({ "Art by Cat", "WORDS BY ANN", "MUSIC BY BOB" }, open(folder):content().game.credits)
  end)

  it("is right after any shuffle of lines, some of them alike, and any that are added", function()
    local folder = translated { "Yes", "Ha", "Yes", "Ho", "Hum", "Yes" }
    math.randomseed(14)
    for _ = 1, 20 do
      local lines = {}
      for _, line in ipairs { "Yes", "Ha", "Yes", "Ho", "Hum", "Yes", "new", "new" } do
        table.insert(lines, math.random(#lines + 1), line)
      end
      write_game(folder, lines)
      assert.equal((table.concat(lines, " "):gsub("%u%l+", string.upper)), said(folder))
    end
  end)
end)
