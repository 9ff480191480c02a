-- Cases for `talewick check`. In a case's text, ‸ stands where a finding must be, and «wrong¦right» is the one difference
-- between the content that has the fault and its near miss.
local assert = require "luassert"
local busted = require "busted"
local json = require "dkjson"
local scratch = require "spec.support.scratch"

local support = {}

-- Gives the diagnostics, and the run.
function support.check(files, ...)
  local arguments = { ... }
  local ran = scratch.talewick({ "check", "--format=json", table.unpack(arguments[1] and arguments or { "." }) }, { cwd = scratch.folder(files) })
  assert.equal("", ran.err)
  local diagnostics = assert(json.decode(ran.out)).diagnostics
  for _, diagnostic in ipairs(diagnostics) do
    diagnostic.file = diagnostic.file and diagnostic.file:gsub("^%./", "")
  end
  return diagnostics, ran
end

-- Each as "file:line code".
function support.summary(diagnostics)
  local lines = {}
  for index, diagnostic in ipairs(diagnostics) do
    lines[index] = ("%s:%s %s"):format(diagnostic.file, diagnostic.line, diagnostic.code)
  end
  return lines
end

local USUAL = {
  { "rooms", "[{ id: hall }]" },
  { "start", "{ room: hall }" },
  { "rules", "{ fallbacks: { look: No. } }" },
}

-- A project with this game, to which the fields that every game needs are added.
function support.game(text, files)
  for _, field in ipairs(USUAL) do
    if not ("\n" .. text):find("[\n‸«¦]" .. field[1] .. ":") then text = ("%s\n%s: %s"):format(text, field[1], field[2]) end
  end
  files = files or {}
  files["game.yaml"] = text .. "\n"
  return files
end

-- The same, from the fields of its first room, which has a door.
function support.hall(fields, rest, files)
  return support.game(("rooms:\n  - { id: hall, hotspots: { door: {} }, look: { door: Oak. },\n      %s }\n%s"):format(fields, rest or ""), files)
end

-- The same, from a list of commands that a rule runs.
function support.list(commands, rest, files) return support.hall(("on: [{ verb: use, a: door, do: [%s] }]"):format(commands), rest, files) end

local function version_of(files, choice)
  local texts, marks = {}, {}
  for name, written in pairs(files) do
    local text, number = written:gsub("«(.-)¦(.-)»", choice), 0
    for line in text:gmatch "([^\n]*)\n?" do
      number = number + 1
      local before = line:match "^(.-)‸"
      if before then marks[#marks + 1] = { file = name, line = number, column = utf8.len(before) + 1, source = line:gsub("‸", "") } end
    end
    texts[name] = text:gsub("‸", "")
  end
  return texts, marks
end

local function having(diagnostics, test)
  local found = {}
  for _, diagnostic in ipairs(diagnostics) do
    if test(diagnostic) then found[#found + 1] = diagnostic end
  end
  return found
end

-- `code` is found once, at the mark, with the arguments of `fault`. The first item of that is its reason, unless the
-- code is. The near miss loads, and does not have it.
function support.finds(code, fault, files, ...)
  local arguments, reason, args = { ... }, fault[1] or code, {}
  for name, value in pairs(fault) do
    args[name] = name ~= 1 and value or nil
  end
  busted.it(("%s: %s %s"):format(code, reason, json.encode(args)), function()
    local wrong, marks = version_of(files, "%1")
    local diagnostics, ran = support.check(wrong, table.unpack(arguments))
    local found = having(diagnostics, function(diagnostic) return diagnostic.code == code end)
    assert.equal(1, #found, ran.out)
    assert.fault(reason, args, found[1])
    assert.same({ marks[1].file, marks[1].line, marks[1].column }, { found[1].file, found[1].line, found[1].column })
    assert.is_true(found[1].source ~= "" and marks[1].source:find(found[1].source, 1, true) ~= nil)
    assert.matches("%w", found[1].fix)
    assert.equal(having(diagnostics, function(diagnostic) return diagnostic.severity == "error" end)[1] and 1 or 0, ran.status)

    local near = support.check(version_of(files, "%2"), table.unpack(arguments))
    assert.same({}, having(near, function(diagnostic) return diagnostic.code == code or diagnostic.code:find "^%u" end))
  end)
end

-- The content loads, and does not have `code`.
function support.spares(code, why, files, ...)
  local arguments = { ... }
  busted.it(("%s: not %s"):format(code, why), function()
    local diagnostics = support.check(files, table.unpack(arguments))
    assert.same({}, having(diagnostics, function(diagnostic) return diagnostic.code == code or diagnostic.code:find "^%u" end))
  end)
end

function support.plugin(code) return 'local tw = require "talewick"\n' .. code end

return support
