-- Short ways to play a Yarn text, and to read what happened.
local memory = require "spec.support.memory"

local yarn = {}

-- A node. `headers` are further lines of its head.
function yarn.node(title, body, headers)
  return ("title: %s\n%s---\n%s\n===\n"):format(title, headers and headers .. "\n" or "", body)
end

-- A text that has no "---" is the body of the node Start, so its first line is line 3 of the file.
function yarn.file(text) return text:find("---", 1, true) and text or yarn.node("Start", text) end

-- `source` is the text of p/a.yarn, or the files of the folder p. Options: `functions` (declarations by name), `path`,
-- `saliency`, and those of `play`: `seed`, `lang`, `idle`, `history`, `commands` and `save`.
function yarn.open(source, options)
  options = options or {}
  local files = {}
  for name, text in pairs(type(source) == "string" and { ["a.yarn"] = yarn.file(source) } or source) do
    files["p/" .. name] = text
  end
  local engine <close> = assert(memory.engine(files))
  for name, declaration in pairs(options.functions or {}) do
    assert(engine:func(name, declaration))
  end
  local settings = { seed = options.seed or 1 }
  for _, name in ipairs { "lang", "idle", "history", "commands", "save" } do
    settings[name] = options[name]
  end
  local game, err = engine:play(options.path or "p", settings)
  if game and options.saliency then assert(game:set_saliency(options.saliency)) end
  return game, err
end

local function menu_of(choice)
  local texts = {}
  for index, option in ipairs(choice.options) do
    texts[index] = option.enabled and option.text or "(" .. option.text .. ")"
  end
  return "-> " .. table.concat(texts, " | ")
end

local WRITERS = {
  line = function(line) return (line.prefix or "") .. line.text end,
  present = function(command) return "<<" .. command.args.text .. ">>" end,
  error = function(err) return "error: " .. err.reason .. ((err.args or {}).name and " " .. err.args.name or "") end,
  choice = menu_of,
}

-- Plays to the end, to an error, or to a menu that `picks` has no answer left for. Returns the transcript and the events.
-- A menu is written "-> open | (disabled)".
function yarn.run(game, picks)
  local transcript, events, picked = {}, {}, 0
  for event in function() return (game:next()) end do
    events[#events + 1], transcript[#transcript + 1] = event, WRITERS[event.kind] and WRITERS[event.kind](event)
    picked = picked + (event.kind == "choice" and 1 or 0)
    local answer = event.kind == "choice" and picks and picks[picked] or nil
    if event.kind == "error" or (event.kind == "choice" and not answer) then break end
    if event.ticket then assert(game:answer(event.ticket, answer)) end
  end
  return transcript, events
end

-- The list part of `options` is the picks.
function yarn.play(source, options)
  local game <close> = assert(yarn.open(source, options))
  return (yarn.run(game, options))
end

function yarn.events(kind, source, options)
  local game <close> = assert(yarn.open(source, options))
  local found = {}
  for _, event in ipairs(select(2, yarn.run(game, options))) do
    found[#found + 1] = event.kind == kind and event or nil
  end
  return found
end

local function summary(diagnostic) return ("%d:%d: %s"):format(diagnostic.line, diagnostic.column, diagnostic.reason) end

-- Each as "line:column: reason".
function yarn.warnings(source, options)
  local warnings = yarn.events("warning", source, options)
  for index, warning in ipairs(warnings) do
    warnings[index] = summary(warning)
  end
  return warnings
end

-- The first problem, and then the same as "file:line:column: reason".
function yarn.refusal(source, options)
  local game <close>, err = yarn.open(source, options)
  assert(not game, "it was accepted")
  return err, err.file .. ":" .. summary(err)
end

-- Makes a spec of each { name, source, transcript, options? }.
function yarn.transcripts(cases)
  local it, assert = require("busted").it, require "luassert"
  for _, case in ipairs(cases) do
    it(case[1], function() assert.same(case[3], yarn.play(case[2], case[4])) end)
  end
end

-- Makes a spec of each { expression, what it prints }.
function yarn.values(cases)
  local it, assert = require("busted").it, require "luassert"
  for _, case in ipairs(cases) do
    it(case[1] .. " gives " .. case[2], function() assert.same({ case[2] }, yarn.play("{" .. case[1] .. "}")) end)
  end
end

return yarn
