local distribution = require "spec.distribution.support"
local scratch = require "spec.support.scratch"
local support = require "spec.ports.support"

local function llvm(tool, ...) return support.run { support.run({ "llvm-config", "--bindir" }):match "[^\n]+" .. "/llvm-" .. tool, ... } end

local function names_in(text, pattern)
  local names = {}
  for name in text:gmatch(pattern) do
    names[name] = true
  end
  return names
end

local API = names_in(scratch.read "core/include/talewick.h", "\nTW_API [^(]-(tw_[%w_]+)%(")
local ENTRY = { luaopen_talewick = true }

local function linux_exports(path) return names_in(llvm("nm", "-D", "--defined-only", path), "(%S+)\n") end
local function windows_exports(path) return names_in(llvm("readobj", "--coff-exports", path), "Name: (%S+)") end

local function macos_exports(path)
  local function of(processor)
    local names = names_in(llvm("objdump", "--macho", "--exports-trie", "--arch=" .. processor, path), "0x%x+ +_(%S+)")
    -- Zig's linker lists its own two markers in every library.
    names._mh_dylib_header, names.__dso_handle = nil, nil
    return names
  end
  assert.same(of "x86_64", of "arm64")
  return of "arm64"
end

local LINUX = { library = "lib/libtalewick.so", module = "talewick.so", program = "bin/talewick", exports = linux_exports }
local SYSTEMS = {
  ["linux-x86_64"] = LINUX,
  ["linux-aarch64"] = LINUX,
  ["windows-x86_64"] = { library = "bin/libtalewick.dll", module = "talewick.dll", program = "bin/talewick.exe", exports = windows_exports },
  macos = { library = "lib/libtalewick.dylib", module = "talewick.so", program = "bin/talewick", exports = macos_exports },
}

for name, system in pairs(SYSTEMS) do
  describe("the package for " .. name .. " #ports", function()
    local prefix, binaries

    lazy_setup(function()
      prefix = support.unpack(name) .. "/"
      binaries = { system.library, "lib/lua/5.1/" .. system.module, "lib/lua/5.4/" .. system.module, system.program }
    end)

    it("exports the header's functions, and from each module its entry point", function()
      assert.same(API, system.exports(prefix .. binaries[1]))
      assert.same({ ENTRY, ENTRY }, { system.exports(prefix .. binaries[2]), system.exports(prefix .. binaries[3]) })
      assert.equal(scratch.read "core/include/talewick.h", scratch.read(prefix .. "include/talewick.h"))
    end)

    it("needs only the system's C library, and its host's Lua", function()
      local usual = { "^libtalewick%.", "^lib[cm]%.so%.6$", "^libpthread%.", "^libdl%.", "^ld%-linux", "^libSystem%." }
      usual = support.joined(usual, "^api%-ms%-win%-crt%-", "^KERNEL32%.", "^lua5[14]%.dll$")
      for _, binary in ipairs(binaries) do
        local needed = llvm("readobj", "--needed-libs", prefix .. binary):match "NeededLibraries %[(.-)%]"
        for library in needed:gmatch "([^/%s]+)\n" do
          local is_usual = library == system.module
          for _, pattern in ipairs(usual) do
            is_usual = is_usual or library:find(pattern)
          end
          assert.message(binary .. " needs " .. library).truthy(is_usual)
        end
      end
    end)

    it("holds the licence of each library in it", function()
      local folder, notices = prefix .. "share/talewick/licences/", {}
      for library, file in scratch.read(folder .. "index.tsv"):gmatch "([^\t\n]+)\t([^\t]+)\t[^\t\n]+\n" do
        notices[library] = scratch.read(folder .. file)
      end
      for library in ("talewick lua lpeg cjson libyaml musl utf8proc zlib argparse libmd"):gmatch "%S+" do
        assert.message(library).contains("Copyright", notices[library])
      end
      assert.contains("OTHER DEALINGS IN", notices.lua)
      assert.contains("OTHER DEALINGS IN", notices.lpeg)
      assert.contains("Copyright", notices[name:find "^windows" and "mingw-w64" or "libedit"])
    end)

    if system == LINUX then
      it("needs no glibc after 2.17", function()
        for _, binary in ipairs(binaries) do
          local versions = names_in(llvm("readelf", "--version-info", prefix .. binary), "GLIBC_2%.(%d+)")
          assert.truthy(next(versions))
          for minor in pairs(versions) do
            assert.message(binary).is_true(tonumber(minor) <= 17)
          end
        end
      end)
    end
  end)
end

describe("the package for this machine #ports", function()
  local prefix

  lazy_setup(function() prefix = support.unpack "linux-x86_64" end)

  it("draws", function() distribution.assert_draws(prefix) end)

  for version, interpreter in pairs(distribution.INTERPRETERS) do
    it("serves " .. interpreter, function() distribution.assert_lua_plays(version, { ("LUA_CPATH=%s/lib/lua/%s/?.so"):format(prefix, version) }) end)
  end

  it("makes a game that LÖVE runs", function() distribution.assert_love_opens(distribution.new_love_game { prefix .. "/bin/talewick" }) end)

  it("serves a C host", function()
    local game = prefix .. "/share/talewick/examples/lighthouse"
    local ran = distribution.isolated({}, { distribution.build_c_host(prefix), game, "7" }, scratch.read(game .. "/walkthrough.txt"))
    assert.same(distribution.lighthouse_events "7", ran)
  end)

  it("runs a new plugin's specs, with the system's busted", function()
    local cwd = scratch.folder()
    support.run({ prefix .. "/bin/talewick", "new", "plugin", "camp" }, { cwd = cwd })
    assert.contains("0 failures", support.run({ prefix .. "/bin/talewick", "test" }, { cwd = cwd .. "/camp" }))
  end)
end)
