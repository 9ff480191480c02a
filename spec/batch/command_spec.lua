local lfs = require "lfs"
local scratch = require "spec.support.scratch"

local TALEWICK = scratch.BUILD .. "/talewick"

local function shell(script, folder) return scratch.execute({ "bash", "-c", script }, { cwd = folder, env = "TALEWICK='" .. TALEWICK .. "'" }) end

local function draw(...)
  local words = { "draw", "--seed", "s", ... }
  for index, word in ipairs(words) do
    words[index] = tostring(word)
  end
  local ran = scratch.talewick(words)
  assert.equal("", ran.err)
  return ran.out
end

local function names_in(folder)
  local names = {}
  for name in lfs.dir(folder) do
    if name:sub(1, 1) ~= "." then names[#names + 1] = name end
  end
  return names
end

-- Most results have one or two drinks; few have three, so most slices see fewer columns than the whole.
local ROUNDS = [[
lists: { drink: [{ text: ale, weight: 200 }, { text: "=mead", weight: 8 }, cider] }
generators:
  drink: { templates: "{{ pick('drink') }}" }
  round: { fields: { drinks: { generate: drink, count: 3 } } }
  tally: { state: { n: { start: "0", next: "{{ state.n + between(1, 3) }}" } }, templates: "{{ state.n }}" }
]]

describe("slices of a batch join up to its bytes", function()
  local function assert_joins(whole, ...)
    local slices = {}
    for start = 0, 99, 30 do
      slices[#slices + 1] = draw("--start", start, "--count", math.min(30, 100 - start), ...)
    end
    assert.equal(whole, table.concat(slices))
  end

  it("as text and JSON Lines", function()
    for _, format in ipairs { "text", "jsonl" } do
      assert_joins(draw("table.shop", "--count", 100, "--format", format), "table.shop", "--format", format)
    end
  end)

  it("for a table with a memory", function()
    local path = scratch.folder { ["t.yaml"] = ROUNDS }
    assert_joins(draw("tally", "--from", path, "--count", 100), "tally", "--from", path)
  end)

  it("as CSV, with --total, under one header of all the columns", function()
    local path = scratch.folder { ["t.yaml"] = ROUNDS }
    local whole = draw("round", "--from", path, "--count", 100, "--format", "csv", "--bom")
    assert.matches("^\u{FEFF}drinks.1,drinks.2,drinks.3\n.*'=mead", whole)
    assert_joins(whole, "round", "--from", path, "--format", "csv", "--bom", "--total", 100)
  end)

  it(
    "but without --total a slice of CSV stands alone, with its own header",
    function() assert.matches("^rumour,truth\n[^\n]+\n$", draw("table.rumour", "--start", 5, "--format", "csv")) end
  )

  it("and --total refuses what cannot be a slice", function()
    local earlier = scratch.write(scratch.folder() .. "/a.json", draw("table.shop", "--format", "json"))
    assert.contains("cannot be a slice", scratch.talewick({ "draw", "table.shop", "--total", "9", "--resume", earlier }).err)
    assert.contains("above the start", scratch.talewick({ "draw", "table.shop", "--total", "9", "--start", "9" }).err)
  end)

  it("under GNU parallel, as docs/batches.md shows it", function()
    local recipe = scratch.read("docs/batches.md"):match "```sh\n(seq.-)```"
    local smaller = recipe:gsub("000000", "0"):gsub("999999", "9"):gsub("talewick", '"$TALEWICK"')
    local folder = scratch.folder()
    local ran = shell("HOME=$PWD\n" .. smaller, folder)
    assert.same({ 0, "" }, { ran.status, ran.err })
    assert.equal(draw("table.shop", "--seed", 7, "--count", 1000, "--format", "csv"), scratch.read(folder .. "/shops.csv"))
  end)
end)

describe("talewick draw", function()
  it("gives the same bytes for any --jobs", function()
    local ran = shell 'for jobs in 1 2 7; do "$TALEWICK" draw table.hook --seed 1 --count 9000 --format jsonl --jobs $jobs | cksum; done | uniq -c'
    assert.matches("^%s*3 %d+ %d%d%d%d%d%d%d+\n$", ran.out)
  end)

  it("ends quietly when its pipe is closed, even if its parent ignores that signal", function()
    local ran = shell 'trap "" PIPE; "$TALEWICK" draw table.shop --count 100000000 --format jsonl | head -1'
    assert.same({ "", true }, { ran.err, ran.out:find "^{[^\n]*}\n$" ~= nil })
  end)

  it("fails on a full disk, with the cause", function()
    for _, target in ipairs { ">/dev/full", "--output /dev/full" } do
      local ran = shell('"$TALEWICK" draw table.shop --count 100000 ' .. target)
      assert.equal(1, ran.status)
      assert.matches("No space left on device %[WriteFailed%]\n$", ran.err)
    end
  end)

  it("leaves the old file, and nothing else, when a write fails part way", function()
    local folder = scratch.folder { ["shops.txt"] = "old" }
    local ran = shell('ulimit -f 2000; "$TALEWICK" draw table.shop --count 100000 --output shops.txt', folder)
    assert.same({ 1, { "shops.txt" }, "old" }, { ran.status, names_in(folder), scratch.read(folder .. "/shops.txt") })
    assert.contains("File too large", ran.err)
  end)

  -- It is stopped once its threads are at work: ThreadSanitizer's own runtime can deadlock on a signal as one starts.
  it("leaves the old file, and nothing else, when it is stopped", function()
    local folder = scratch.folder { ["shops.txt"] = "old" }
    local ran = shell(
      [["$TALEWICK" draw table.shop --count 100000000 --output shops.txt &
      until test -n "$(find . -name '*.partial' -size +500k)"; do sleep 0.01; done; kill $!; wait $!]],
      folder
    )
    assert.same({ 143, { "shops.txt" }, "old" }, { ran.status, names_in(folder), scratch.read(folder .. "/shops.txt") })
  end)

  it("shows a bar on a terminal while the results go elsewhere, and wipes it", function()
    local command = '"$TALEWICK" draw table.shop --seed 1 --count 3000 | (sleep 0.5; cat >/dev/null)'
    assert.matches("^\r%[#*%-*%] +%d+%%, %d+:%d%d:%d%d left\27%[K.*\r\27%[K$", shell("script -qec '" .. command .. "' /dev/null").out)
  end)
end)
