-- Small random Tracery grammars. A symbol reads only those after it, so every grammar ends.
local SYMBOLS = { "origin", "a", "A", "b c", "é", "9" }
local VARIABLES = { "v", "w" }
local WORDS = { "ox", "elk", "Henry VIII", "don't", "naïve", "x y", "0", "1.0", "🎲" }
local SPACES = { " ", " ", "  ", "\n", "\t", "\r\n", "\u{A0}", "\u{3000}" }
local LOOKALIKES = { "{{ a }}", "{%", "{", "}}", "{svg <a/>}", "'", '"', "^", "-", "~", "%}", "(", ")", "." }
local TROUBLE = { "#", "[", "]", ",", ":", "\\", "\\#", "\\[", "\\]", "\\\\", "\\,", "\\:", "##", "[]", "POP" }
local MODIFIERS = { "capitalize", "capitalizeAll", "replace(x,o)", "replace( ,)", "replace(0,$&$$)", "replace(e,  )", "shout" }
-- Our inflections are better than Tracery's, so they are tried only on words where the two agree.
local REGULAR = { "fox", "owl", "berry", "", "red a box" }
local INFLECTIONS = { "a", "s", "ed", "a.capitalize", "s.capitalizeAll" }

local function any(list) return list[math.random(#list)] end

local function chance(share) return math.random() < share end

local function several(most, make, glue)
  local pieces = {}
  for index = 1, math.random(most) do
    pieces[index] = make()
  end
  return table.concat(pieces, glue)
end

-- In what follows, `style` says how often each feature comes, and `level` is the number of the symbol being written.
local function text(style)
  if chance(style.trouble) then return any(TROUBLE) end
  if chance(style.spaces) then return any(SPACES) end
  return any(chance(0.2) and LOOKALIKES or WORDS)
end

local function name(style, level)
  if chance(0.03) then return "unknown" end
  if level == #SYMBOLS or chance(style.actions) then return any(VARIABLES) end
  return SYMBOLS[math.random(level + 1, #SYMBOLS)]
end

local tag

local function action(style, level)
  local target = chance(0.6) and any(VARIABLES) or SYMBOLS[math.random(2, #SYMBOLS)]
  if chance(0.2) then return "[" .. (target == "w" and "v" or target) .. ":POP]" end
  if chance(0.2) then return "[" .. tag(style, level) .. "]" end
  local function piece()
    if chance(0.05) then return "[#" .. name(style, level) .. "#]" end
    return chance(0.4) and tag(style, level) or text(style)
  end
  local function value() return chance(0.05) and "" or several(2, piece) end
  return "[" .. target .. ":" .. several(chance(0.3) and 3 or 1, value, ",") .. "]"
end

function tag(style, level)
  if chance(0.08) then return "#regular." .. any(INFLECTIONS) .. "#" end
  local function actions(share) return chance(style.actions * share) and action(style, level) or "" end
  local modifiers = chance(0.25) and several(2, function() return "." .. any(MODIFIERS) end) or ""
  return "#" .. actions(0.5) .. actions(0.2) .. name(style, level) .. modifiers .. actions(0.1) .. "#"
end

local function rule(style, level)
  if chance(style.spaces / 4) then return "" end
  return several(level == 1 and 5 or 3, function()
    if chance(style.actions / math.sqrt(level)) then return action(style, level) end
    return chance(0.7 / math.sqrt(level)) and tag(style, level) or text(style)
  end)
end

return function(seed)
  math.randomseed(seed)
  local style = { actions = any { 0, 0.25, 0.4 }, spaces = any { 0, 0.1, 0.4 }, trouble = any { 0, 0, 0.2 } }
  local grammar = { regular = REGULAR }
  for level, symbol in ipairs(SYMBOLS) do
    local rules = {}
    for index = 1, math.random(2) do
      rules[index] = rule(style, level)
    end
    grammar[symbol] = #rules == 1 and chance(0.5) and rules[1] or rules
  end
  -- Tracery throws an error at the POP of a name that it has never seen.
  if style.actions > 0 then
    grammar.start, grammar.origin = grammar.origin, "[v:first]" .. (chance(0.5) and "[v:POP]" or "") .. "#start#"
  end
  return grammar
end
