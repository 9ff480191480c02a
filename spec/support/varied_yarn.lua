-- Yarn programs made by math.random that use the whole language, with odd spacing. Most of them load.
local function one_of(...) return (select(math.random(select("#", ...)), ...)) end
local function space() return one_of("", "", "", " ", "  ", "\t") end
local function bracketed(text) return "<<" .. space() .. text .. space() .. ">>" end
local function title() return one_of("Start", "Quay", "Été", "Gossip", "Gossip") end

local ids

local number, boolean, text_value

function number(depth)
  if depth == 0 then return one_of("$n", "$m", "$loose", "2", "0.25", "007", "-3", "dice(4)", "$twice", 'visited_count("Quay")') end
  local operator = one_of("+", "-", "*", "/")
  return one_of(number(0), "(" .. number(depth - 1) .. ")", "-" .. number(0), number(depth - 1) .. space() .. operator .. space() .. number(0))
end

function text_value(depth)
  if depth == 0 then return one_of("$s", '"a b"', '"x//y"', '"q\\"r"', '""', "string($n)") end
  return one_of(text_value(0), text_value(0) .. " + " .. text_value(depth - 1))
end

function boolean(depth)
  if depth == 0 then return one_of("$b", "true", "false", "$mood == .Calm", "$sea != Sea.Rough", 'visited("Été")') end
  local comparison = number(1) .. one_of(" < ", " lte ", " > ", ">=", " is ", " neq ") .. number(0)
  local joined = boolean(depth - 1) .. one_of(" and ", " || ", " xor ", "&&") .. boolean(0)
  return one_of(comparison, joined, "not (" .. boolean(depth - 1) .. ")", "!$b", text_value(0) .. " == $s")
end

local function line()
  local words = one_of("Rain.", "Rain.", "Io: Wind", "[b]Fog[/b]", "Névé \\# \\{0\\} \\\\ \\[", "1 < 2 / 3", "Io : oui\u{A0}", "{$n}")
  for _ = 1, one_of(0, 0, 1, 2) do
    words = ("%s {%s%s%s}"):format(words, space(), one_of("$n", "$n", "$mood", number(1), text_value(1), boolean(1)), space())
  end
  ids = ids + 1
  local condition = one_of("", "", "", bracketed "once", bracketed("if " .. boolean(1)), bracketed("once if " .. boolean(0)))
  return words .. space() .. condition .. one_of("", "", " #line:i" .. ids, " #loud #line:i" .. ids .. "#x", " // why", " #calm")
end

local function assignment()
  local number_change = one_of("$n", "$m", "$loose") .. one_of(" = ", " to ", " += ", "-=", " *= ") .. number(1)
  local other = one_of("$b = " .. boolean(1), "$s = " .. text_value(0), "$s = $sea", "$mood = .Cross", "$sea to Sea.Calm")
  return bracketed("set " .. one_of(number_change, other))
end

local statements

local function arrows(mark, depth)
  local lines = {}
  for index = 1, math.random(3) do
    local body = one_of("", "\n" .. statements(depth):gsub("[^\n]+", one_of("  ", "\t", "\u{A0}\u{A0}") .. "%0"))
    lines[index] = mark .. space() .. line() .. body
  end
  return table.concat(lines, "\n")
end

local function block(depth)
  local otherwise = one_of("", bracketed "else" .. "\n" .. statements(depth) .. "\n")
  if math.random(2) == 1 then
    return ("%s\n%s\n%s<<endonce>>"):format(bracketed(one_of("once", "once if " .. boolean(0))), statements(depth), otherwise)
  end
  local second = one_of("", bracketed("elseif " .. boolean(1)) .. "\n" .. statements(depth) .. "\n")
  return ("%s\n%s\n%s%s<<endif>>"):format(bracketed("if " .. boolean(2)), statements(depth), second, otherwise)
end

local function other()
  local command = bracketed(one_of("wave", "wave {$n} left", 'say "a b"', "wait 1", "call dice(2)"))
  local transfer = bracketed(one_of("jump ", "detour ") .. one_of(title(), title(), '{"Quay"}'))
  return one_of(command, command, transfer, transfer, "Echo. #shadow:echo", "// a note", one_of("<<return>>", "<<stop>>", command .. command))
end

function statements(depth)
  local lines = {}
  for index = 1, math.random(4) do
    local kind = math.random(depth > 0 and 9 or 5)
    lines[index] = kind <= 3 and line()
      or kind == 4 and assignment()
      or kind == 5 and other()
      or kind <= 7 and arrows(one_of("->", "->", "=>"), depth - 1)
      or block(depth - 1)
  end
  return table.concat(lines, "\n")
end

local DECLARATIONS = [[
<<declare $n = 1>>
<<declare $m to -2.5 as Number>>
<<declare $s = "Io">>
<<declare $b = false>>
<<declare $twice = $n * 2>>
<<enum Mood>>
<<case Calm>>
<<case Cross>>
<<endenum>>
<<enum Sea>>
<<case Calm = "calm">>
<<case Rough = "rough">>
<<endenum>>
<<declare $mood = Mood.Calm>>
<<declare $sea = .Rough>>
<<set $loose = 0>>
Echo. #line:echo
]]

return function()
  ids = 0
  local nodes = { ("#tag\ntitle: Start\n---\n%s%s\n<<jump %s>>\n===\n"):format(DECLARATIONS, statements(2), title()) }
  for index, name in ipairs { "Quay", "Été", "Gossip", "Gossip", "Gossip" } do
    local headers = one_of("", "", "tracking: never\n", "tags: a b\n")
    if name == "Gossip" then
      headers = headers .. "when: " .. one_of("always", "always", "once", "once if $b", "$n > 1 and $b")
      headers = headers .. one_of("\n", "\nwhen: $m < 9\n", "\nsubtitle: s" .. index .. "\n")
    end
    nodes[#nodes + 1] = ("title:%s%s\n%s---\nAt %s.\n%s\n<<jump %s>>\n===\n"):format(space(), name, headers, name, statements(2), title())
  end
  return table.concat(nodes)
end
