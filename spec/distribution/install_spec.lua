local lfs = require "lfs"
local scratch = require "spec.support.scratch"
local support = require "spec.distribution.support"

local DEV = support.CHECKOUT .. "/dev"

local function listing(folder) return support.run { "find", folder, "-type", "f", "-printf", "%P %i\n" } end

describe("./dev install #distribution", function()
  it("takes a relative prefix from where it is run", function()
    local folder = scratch.folder()
    support.run({ DEV, "install", "some where/../l'autre (2)" }, { cwd = folder })
    support.assert_draws(folder .. "/l'autre (2)")
  end)

  it("installs the tables, plugins, types and header as they are, and the version", function()
    local prefix = scratch.folder()
    support.run { DEV, "install", prefix }
    for source, installed in pairs {
      tables = "share/talewick/tables",
      plugins = "share/talewick/plugins",
      ["lua/types"] = "share/talewick/types",
      ["core/include"] = "include",
    } do
      support.run { "diff", "-r", source, prefix .. "/" .. installed }
    end
    local version = support.run { "env", "PKG_CONFIG_PATH=" .. prefix .. "/lib/pkgconfig", "pkg-config", "--modversion", "talewick" }
    assert.equal(scratch.talewick({ "--version" }).out, "talewick " .. version)
  end)

  it("installs the LÖVE layer and the schemas as plain files", function()
    local clone, prefix = support.clone(), scratch.folder()
    local installed = {
      ["lua/talewick/love.lua"] = "share/lua/5.1/talewick/love.lua",
      ["lua/talewick/love/part.lua"] = "share/lua/5.1/talewick/love/part.lua",
      ["docs/schemas/part.json"] = "share/talewick/schemas/part.json",
    }
    for source in pairs(installed) do
      scratch.write(clone .. "/" .. source, source)
    end
    -- This checkout's build spares the clone one of its own.
    assert(lfs.link(support.CHECKOUT .. "/build", clone .. "/build", true))
    support.run { clone .. "/scripts/install", prefix }
    for source, path in pairs(installed) do
      assert.equal(source, scratch.read(prefix .. "/" .. path))
    end
  end)

  it("writes only under DESTDIR, a tree that works once it is moved to the prefix", function()
    local folder = scratch.folder()
    local prefix, staging = folder .. "/prefix", folder .. "/staging area"
    support.run { "env", "DESTDIR=" .. staging, DEV, "install", prefix }
    assert.is_nil((lfs.attributes(prefix)))
    assert(os.rename(staging .. prefix, prefix))
    support.assert_plays(prefix)
    assert.same({ status = 1, out = "", err = "" }, scratch.execute { "grep", "-rlF", staging, prefix })
  end)

  it("lets everyone read what it installs, whatever the umask", function()
    local prefix = scratch.folder() .. "/prefix"
    support.run { "sh", "-c", 'umask 077 && "$0" install "$1"', DEV, prefix }
    assert.equal("", support.run { "find", prefix, "!", "-perm", "-o=r" })
    assert.equal("rwxr-xr-x", lfs.attributes(prefix .. "/bin/talewick", "permissions"))
  end)

  it("replaces a copy that is running, and leaves other files alone", function()
    local prefix = scratch.folder { ["bin/other"] = "mine", ["share/talewick/plugins/mine.lua"] = "mine too" }
    support.run { DEV, "install", prefix }
    local library = prefix .. "/lib/libtalewick.so"
    local before = lfs.attributes(library, "ino")
    local script = ([[assert(os.execute "./dev install %s") print(#require("talewick").new():commands() > 0)]]):format(prefix)
    assert.equal("true\n", support.run { prefix .. "/bin/talewick", "run", scratch.write(prefix .. "/again.lua", script) })
    assert.not_equal(before, lfs.attributes(library, "ino"))
    assert.equal("mine", scratch.read(prefix .. "/bin/other"))
    assert.equal("mine too", scratch.read(prefix .. "/share/talewick/plugins/mine.lua"))
    support.assert_draws(prefix)
  end)

  it("changes no file when one cannot be written, and says which", function()
    local prefix = scratch.folder()
    support.run { DEV, "install", prefix }
    support.remove(prefix .. "/share/zsh")
    scratch.write(prefix .. "/share/zsh", "in the way")
    local before = listing(prefix)
    local ran = scratch.execute { DEV, "install", prefix }
    assert.equal(1, ran.status)
    assert.contains("nothing was installed", ran.err)
    assert.contains(prefix .. "/share/zsh", ran.err)
    assert.equal(before, listing(prefix))
  end)

  it("installs what makes, runs and packs a LÖVE game, and a module that tells Lua 5.1 why it cannot load", function()
    local prefix = scratch.folder { ["lib/other.so"] = "" }
    support.run { DEV, "install", prefix }
    local game, talewick = support.new_love_game { prefix .. "/bin/talewick" }, prefix .. "/bin/talewick"
    support.assert_love_opens(game)
    local refused = scratch.execute { talewick, "pack", game, "--output", prefix .. "/game.love" }
    assert.contains("or move it to " .. prefix .. "/share/talewick/libraries", refused.err)
    support.run { talewick, "pack", game, "--only", "here", "--output", prefix .. "/game.love" }
    local packed = support.run { "unzip", "-Z1", prefix .. "/game.love" }
    assert.contains("/libtalewick.so", packed)
    assert.contains("talewick/licences/lua.txt", packed)
    assert.is_nil(packed:find "other%.so")
    local ran = scratch.execute({ "lua5.1", "-e", "require 'talewick'" }, { env = "LUA_CPATH='" .. prefix .. "/lib/lua/5.1/?.so'" })
    assert.equal(1, ran.status)
    assert.contains("is for LuaJIT", ran.err)
  end)

  it("wants exactly one prefix", function()
    for _, arguments in ipairs { {}, { "" }, { "--help" }, { "a", "b" } } do
      local folder = scratch.folder()
      local ran = scratch.execute({ DEV, "install", table.unpack(arguments) }, { cwd = folder })
      assert.equal(2, ran.status)
      assert.contains("install PREFIX", ran.err)
      assert.equal("", listing(folder))
    end
  end)
end)
