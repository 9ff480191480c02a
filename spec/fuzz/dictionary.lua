-- The words that each fuzz target's mutations may insert: the marks of its syntax, and what its docs show as code.
local scratch = require "spec.support.scratch"

local DOCUMENT = [[\u0000 \ud800 \udc00 \x80 \U0010FFFF &a *a <<: !!str !!int !!map ? |- >+2 --- ... %YAML 0x1F 0o17 1_000 .inf .nan ~]]
local TEMPLATE = [[{{ }} {% %} {# #} {{- -}} {%~ #{ \' \x \u{ ?? ?: .. ** // => <=>]]

local SOURCES = {
  documents = { marks = DOCUMENT .. " \r\n \239\187\191 \255\254 \254\255 \u{85} \u{2028} \u{301}" },
  tables = { marks = TEMPLATE .. " &a *a", "tables", "templates", "grammar" },
  templates = { marks = TEMPLATE, "templates", "grammar" },
  dice = { marks = "1000000000 d1000 100d ^63 -( ) ] é", "dice" },
  games = { marks = "&a *a", "adventures", "commands", "scripts", "staging", "shipped-plugins", "changing" },
  stories = { marks = "&a *a", "stories" },
  yarn = { marks = [[<< >> -> => === --- { } [ /] \[ // #line: $a]], "yarn" },
  translations = { marks = [["" ; sep= {0} {9} [b] [/b] \{ ']] .. " \r\n", "translations" },
  saves = { marks = [[\u0000]], "saves" },
  importers = { marks = [["" << >> -> \\ ``` ^0 ^1e9 é]], "importing", "yarn" },
}

local LONGEST_WORD = 40

-- In libFuzzer's format: a line for each, in quotes.
return function(target)
  local lines, seen = {}, {}
  local function add(word)
    if seen[word] or #word > LONGEST_WORD then return end
    seen[word] = true
    lines[#lines + 1] = '"' .. word:gsub("[^%w]", function(byte) return ("\\x%02x"):format(byte:byte()) end) .. '"\n'
  end
  for mark in SOURCES[target].marks:gmatch "[^ ]+" do
    add(mark)
  end
  for _, page in ipairs(SOURCES[target]) do
    for code in scratch.read("docs/" .. page .. ".md"):gmatch "`([^`\n]+)`" do
      add(code)
      for word in code:gmatch "[%a_][%w_]+" do
        add(word)
      end
    end
  end
  return table.concat(lines)
end
