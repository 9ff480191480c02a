-- The action that the player is putting together: a verb, perhaps an item in hand, and then a target.
local given = require "talewick.love.ui.given"

---@class tw.love.Sentence
---@field verb string?
---@field item string?
---@field private player tw.love.Player
local Sentence = {}
Sentence.__index = Sentence

---@param player tw.love.Player
---@return tw.love.Sentence
function Sentence.new(player) return setmetatable({ player = player }, Sentence) end

function Sentence:clear()
  self.verb, self.item = nil, nil
end

---@param verb string choosing it twice lets go of it
function Sentence:choose(verb)
  self.verb, self.item = self.verb ~= verb and verb or nil, nil
end

---"Go to the door" reads better than "Use the door", where the exit has no verb of its own.
---@private
---@param target string
---@return string?
function Sentence:verb_of_exit(target)
  local exit, verbs = given.table(self.player:room().exits)[target], self.player.view.verbs
  if type(exit) ~= "table" or exit.verbs or exit.defaultVerb or self.item then return nil end
  return (given.with_id(verbs, "go") or given.with_id(verbs, "walk") or {}).id
end

---@private
---@param target string
---@return string? verb that a click on the target would use
---@return string first
---@return string? second
function Sentence:action_on(target)
  local guide = self.player.view.guide
  if self.item == target then return self.verb or "use", target end
  local verb = self.verb or guide and guide.target == target and guide.verb or self:verb_of_exit(target)
  verb = verb or self.player.session.game:default_verb(target, self.item)
  if self.item then return verb, self.item, target end
  return verb, target
end

---@param target string? what is under the pointer
---@return string
function Sentence:text(target)
  local verb, first, second = self.verb or self.item and "use", self.item, nil
  if target then
    verb, first, second = self:action_on(target)
  end
  return verb and self.player.session.game:sentence(verb, first, second) or ""
end

---Takes an item in hand, if the verb wants two things, or else acts. The item in hand, clicked again, is used alone.
---@param target string
function Sentence:click(target)
  local player = self.player
  local verb, first, second = self:action_on(target)
  local item = given.with_id(player.view.bag, target)
  if item and not item.locked and (verb == "use" or verb == "give") and not self.item then
    self.item = target
    return
  end
  self:clear()
  player:attempt(player.session.game:act(verb or "look", first, second))
end

---The right button lets go of what is chosen, or else looks.
---@param target string
function Sentence:right_click(target)
  if self.verb or self.item then return self:clear() end
  self.player:attempt(self.player.session.game:act("look", target))
end

---Makes a box stand for a target or an item.
---@param target string
---@param box tw.love.Box
---@param holds (fun(x: number, y: number): boolean)?
---@return boolean is_lit
function Sentence:offer(target, box, holds)
  local player, guide = self.player, self.player.view.guide
  if not player:can_act() then return false end
  if guide and guide.target == target then player.screen:beckon(box, player.clock) end
  return player.screen.regions:add {
    id = "thing " .. target,
    target = target,
    box = box,
    holds = holds,
    click = function() self:click(target) end,
    right_click = function() self:right_click(target) end,
  }
end

return Sentence
