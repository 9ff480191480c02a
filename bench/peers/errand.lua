-- Usage: lua5.4|luajit errand.lua COUNT
-- The errand sentence with no engine. Prints the seconds that COUNT took, and then 2,000 more.
local random = math.random

---@param text string
---@return string[]
local function words(text)
  local list = {}
  for word in text:gmatch "%S+" do
    list[#list + 1] = word
  end
  return list
end

local name = words "Alda Borin Cyra Dov Edda Fenn Gisla Hale Iven Jora Kest Lio Mabel Nox Orla Pike"
local trade = words "smith miller archer herbalist innkeeper scribe tanner oarsman weaver alchemist cooper envoy"
local mood = words "anxious bold weary eager sullen merry idle proud uneasy gentle"
local deed = words "find guard steal mend bury deliver appraise destroy"
local look = words "ancient brass cracked emerald faded gilded hollow iron jade oaken"
local thing = words "lantern amulet ledger compass idol key mirror urn bell chalice"
local place = words "marsh quarry abbey harbour orchard catacombs mill tower ford market"
local hour = words "dawn dusk midnight noon harvest midwinter"
local reward = words "silver amber salt wine pearls land"

---@param list string[]
---@return string
local function pick(list) return list[random(#list)] end

---@return string
local function errand()
  local adjective, manner = pick(look), pick(mood)
  return pick(name) .. " the " .. pick(mood) .. " " .. pick(trade) .. " wants you to " .. pick(deed)
    .. (adjective:find "^[aeiou]" and " an " or " a ") .. adjective .. " " .. pick(thing) .. " in the " .. pick(place)
    .. " before " .. pick(hour) .. ". " .. manner:sub(1, 1):upper() .. manner:sub(2) .. " as ever, " .. pick(name)
    .. " pays in " .. pick(reward) .. "."
end

-- Each sentence is kept for a while, or LuaJIT would see that it need not be made.
local latest, start = {}, os.clock()
for index = 1, math.max(2000, assert(tonumber(arg[1]))) do
  latest[index % 2000 + 1] = errand()
end
print(os.clock() - start .. "\n" .. table.concat(latest, "\n"))
