-- Plays a list of inputs as `talewick play --script` does, and gives the events as JSON Lines.
-- It runs on Lua 5.4 and on LuaJIT. Things go by id only.
local replay = {}

local A_WHILE = 5000

---Lines, presentations, minigames and waits complete by themselves.
---@param game tw.Game
---@param lines string[] to add to
---@return tw.Event? question the one left open
local function advance(game, lines)
  local question
  repeat
    local event, json = game:next "json"
    assert(event or not json, json)
    lines[#lines + 1] = json
    if event and (event.kind == "choice" or event.kind == "action" and event.key ~= "minigame") then
      question = event
    elseif event and event.ticket then
      assert(game:answer(event.ticket))
    end
  until not event and not game:hurry()
  return question
end

---@param game tw.Game
---@param input string
---@param question tw.Event?
---@return any taken
---@return tw.Error? refusal
local function take(game, input, question)
  local word, first, second = input:match "^(%S+)%s*(%S*)%s*%S*%s*(%S*)"
  if question and tonumber(word) then return game:answer(question.ticket, tonumber(word)) end
  if word == "wait" then return game:tick(tonumber(first) or A_WHILE) end
  if word == "travel" or word == "switch" then return game[word](game, first) end
  return game:act(word, first, second ~= "" and second or nil)
end

---@param game tw.Game
---@param script string an input on each line
---@return string events
function replay.run(game, script)
  local lines = {}
  local question = advance(game, lines)
  for input in script:gmatch "[^\r\n]+" do
    if input:find "^%s*[^#%s]" then
      assert(take(game, input:match "%S.*", question))
      question = advance(game, lines)
    end
  end
  return table.concat(lines, "\n") .. "\n"
end

return replay
