local harness = require "spec.love.harness"
local scratch = require "spec.support.scratch"

-- Gives the file from which the system mapped the engine.
local WHERE = [[
  assert(talewick.new())
  assert(require "talewick" == talewick.library() and #talewick.characters "ab" == 2)
  return io.open("/proc/self/maps"):read("*a"):match "(/%S+)/libtalewick%.so"]]

local function release(note) return harness.zip(harness.carry_library(harness.game(WHERE, { ["lib/deep/note.txt"] = note }))) end

local function listing(folder) return harness.shell('cd "$1" && find . -type f | LC_ALL=C sort', folder) end

local function unpacked_count(home) return tonumber(harness.shell('ls "$1/talewick-library" | wc -l', home.saves)) end

local FILES = "./deep/note.txt\n./last-used\n./libtalewick.so\n./lua/5.1/talewick.so\n"

describe("the native library in a .love", function()
  local first, second
  setup(function()
    first, second = release "one", release "two"
  end)

  it("is unpacked whole into the save folder, and preferred to an installed one", function()
    local home = harness.home()
    local folder = harness.start(first, { home = home, cpath = harness.INSTALLED })
    assert.contains(home.saves .. "/talewick-library/", folder)
    assert.equal(FILES, listing(folder))
  end)

  it("is not written again at the next start, unless it is damaged", function()
    local home = harness.home()
    local folder = harness.start(first, { home = home })
    local function inode() return harness.shell('stat -c %i "$1/libtalewick.so"', folder) end
    local before = inode()
    harness.shell('cd "$1" && truncate -s 100 lua/5.1/talewick.so && rm deep/note.txt', folder)
    assert.equal(folder, harness.start(first, { home = home }))
    assert.equal(before, inode())
    assert.equal(FILES, listing(folder))
  end)

  it("goes to one folder whatever was left in memory", function()
    local home = harness.home()
    for filling = 1, 2 do
      local environment = harness.environment(home) .. " MALLOC_PERTURB_=" .. filling
      assert.equal(0, scratch.execute({ "timeout", "300", "love", first }, { env = environment }).status)
    end
    assert.equal(1, unpacked_count(home))
  end)

  it("goes to a new folder after an upgrade, and the old one is removed once it has long gone unused", function()
    local home = harness.home()
    local old, new = harness.start(first, { home = home }), harness.start(second, { home = home })
    assert.same({ "one", "two" }, { scratch.read(old .. "/deep/note.txt"), scratch.read(new .. "/deep/note.txt") })
    harness.shell('touch -d 2001-01-01 "$1/last-used" "$2/last-used"', old, new)
    assert.equal(new, harness.start(second, { home = home }))
    assert.equal(1, unpacked_count(home))
  end)

  it("serves six games of two releases that start at once", function()
    local home = harness.home()
    local together = 'for game in "$@"; do timeout 300 love "$game" >/dev/null & all+=($!); done; for one in "${all[@]}"; do wait "$one"; done'
    local ran = scratch.execute({ "bash", "-ec", together, "bash", first, second, first, second, first, second }, { env = harness.environment(home) })
    assert.same({ status = 0, out = "", err = "" }, ran)
    assert.equal(2, unpacked_count(home))
    assert.equal(FILES, listing(harness.start(first, { home = home })))
  end)

  it("may be carried under another name", function()
    local game = harness.carry_library(harness.game('assert(talewick.library "native")\n' .. WHERE), "native")
    assert.contains("/talewick-library/", harness.start(harness.zip(game), {}))
  end)

  describe("gives the cause", function()
    local REFUSAL = 'talewick.library()\nreturn refusal(talewick.play "game")'

    it("when there is none", function()
      local got = harness.start(harness.game(REFUSAL), {})
      assert.matches("^Unsupported: talewick: error: the game has no talewick/lib/linux%-[%w_]+/lua/5.1/talewick.so", got)
      assert.contains(", and no installed Talewick loads", got)
      assert.contains("module 'talewick' not found", got)
    end)

    it("when it is not for this system, or a part is missing", function()
      local foreign = harness.start(harness.game(REFUSAL, { ["lib/lua/5.1/talewick.so"] = ("MZ"):rep(100) }), {})
      assert.matches("cannot load the native library: .*invalid ELF header", foreign)
      local partial = harness.carry_library(harness.game(REFUSAL))
      os.remove(partial .. "/lib/libtalewick.so")
      assert.contains("libtalewick.so: cannot open shared object file", harness.start(partial, {}))
    end)

    it("when it cannot be written", function()
      local home = harness.home { ["talewick-library"] = "a file in the way" }
      local got = harness.start(harness.carry_library(harness.game(REFUSAL)), { home = home })
      assert.contains("WriteFailed: " .. home.saves .. "/talewick-library/", got)
      assert.contains("its folder cannot be made", got)
    end)
  end)
end)
