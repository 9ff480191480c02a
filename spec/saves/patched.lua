-- Short ways to save a Yarn story, patch it, and go on. A text holds ((old|new)) for each edit.
local content = require "spec.support.content"
local yarn = require "spec.support.yarn"

local patched = {}

-- `source` is a text, or the files of a project. `which` is 1 for the old version and 2 for the new.
function patched.files(source, which)
  local files = {}
  for name, text in pairs(type(source) == "string" and { ["a.yarn"] = yarn.file(source) } or source) do
    text = text:gsub("%(%((.-)|(.-)%)%)", "%" .. which)
    files[name] = text ~= "" and text or nil
  end
  return files
end

function patched.open(source, which, save) return content.open(patched.files(source, which), nil, { seed = 1, save = save }) end

-- Plays until the line `text`, or else the first menu after those that `picks` answer, and leaves that open.
function patched.play_to(game, picks, text)
  local picked = 0
  for event in function() return (game:next()) end do
    picked = picked + (event.options and 1 or 0)
    if (text and event.text == text) or (event.options and not picks[picked]) then return game end
    if event.ticket then assert(game:answer(event.ticket, event.options and picks[picked] or nil)) end
  end
  error "the story ended first"
end

-- Gives the transcript of a game, and the arguments of each warning by its reason.
function patched.go_on(game, picks)
  local transcript, events = yarn.run(assert(game), picks)
  local warnings = {}
  for _, event in ipairs(events) do
    if event.kind == "warning" then warnings[event.reason] = event.args end
  end
  return transcript, warnings
end

-- `before` holds the picks that lead to the save, and `at` the line that it is made on, if not a menu.
function patched.run(source, before, after)
  local save = patched.play_to(assert(patched.open(source, 1)), before, before.at):save()
  return patched.go_on(assert(patched.open(source, 2, save)), after)
end

return patched
