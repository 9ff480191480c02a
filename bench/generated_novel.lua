-- A branching novel, in Yarn and in ink. Each scene has about 250 words: lines with speakers and ids, some with markup
-- or a value, then a condition and a menu of three.
local WORDS_IN_SCENE, SCENES_IN_CHAPTER, VARIABLES = 250, 25, 40

local SPEAKERS = { "Maren", "Tobias", "Inès", "The Ferryman", "Okoro" }
local WORDS = {}
for word in
  ([[the a of and to in was that it she he they we you not but with for had at by from there never again still harbour
lantern tide rope letter morning winter stair window bridge market river salt iron quiet narrow heavy distant broken
remembered carried waited answered followed opened promised doubted café naïve
didn’t couldn’t perhaps tomorrow]]):gmatch "%S+"
do
  WORDS[#WORDS + 1] = word
end

---@param list any[]
---@return any
local function one_of(list) return list[math.random(#list)] end

---@class bench.Writer
---@field yarn string[]
---@field ink string[]
---@field words integer in the scene so far
---@field ids integer
local Writer = {}
Writer.__index = Writer

---@param yarn string
---@param ink string?
function Writer:add(yarn, ink)
  self.yarn[#self.yarn + 1], self.ink[#self.ink + 1] = yarn, ink
end

---@param length integer
---@return string[] words
---@return string tag with a new id
function Writer:words_of(length)
  local words = {}
  for index = 1, length do
    words[index] = one_of(WORDS)
  end
  self.words, self.ids = self.words + length, self.ids + 1
  return words, (" #line:%07x"):format(self.ids * 2654435761 % 0xFFFFFFF)
end

---@param indent string
function Writer:line(indent)
  local words, tag = self:words_of(math.random(6, 18))
  if math.random(8) == 1 then words[2] = "[em]" .. words[2] .. "[/em]" end
  if math.random(8) == 1 then words[4] = ("{$v%d%s}"):format(math.random(VARIABLES), one_of { "", " + 1" }) end
  local text = indent .. one_of(SPEAKERS) .. ": " .. table.concat(words, " ") .. "." .. tag
  self:add(text, (text:gsub("%$", "")))
end

---@param scenes integer
function Writer:option(scenes)
  local words, tag = self:words_of(math.random(3, 6))
  local text, name, target = table.concat(words, " ") .. tag, "v" .. math.random(VARIABLES), math.random(scenes)
  self:add("-> " .. text, "+ [" .. text .. "]")
  self:line "    "
  self:add(("    <<set $%s += 1>>"):format(name), ("    ~ %s += 1"):format(name))
  self:add(("    <<jump Scene%d>>"):format(target), ("    -> Scene%d"):format(target))
end

---@param number integer
---@param scenes integer
function Writer:scene(number, scenes)
  local condition = ("v%d > %d"):format(math.random(VARIABLES), math.random(5))
  self.words = 0
  self:add(("title: Scene%d\n---"):format(number), ("=== Scene%d ==="):format(number))
  self:line ""
  self:add("<<if $" .. condition .. ">>", "{ " .. condition .. ":")
  self:line "    "
  self:add("<<else>>", "- else:")
  self:line "    "
  self:add("<<endif>>", "}")
  while self.words < WORDS_IN_SCENE - 55 do
    self:line ""
  end
  for _ = 1, 3 do
    self:option(scenes)
  end
  self:add "==="
end

---@param words integer
---@return table<string, string> files by path: a Yarn file for each chapter, and novel.ink
return function(words)
  math.randomseed(words)
  local writer = setmetatable({ yarn = {}, ink = {}, words = 0, ids = 0 }, Writer)
  local scenes, files = words // WORDS_IN_SCENE, {}
  writer:add "title: Start\n---"
  for number = 1, VARIABLES do
    writer:add(("<<declare $v%d = 0>>"):format(number), ("VAR v%d = 0"):format(number))
  end
  writer:add("<<jump Scene1>>\n===", "-> Scene1")
  for number = 1, scenes do
    writer:scene(number, scenes)
    if number % SCENES_IN_CHAPTER == 0 or number == scenes then
      local chapter = (number - 1) // SCENES_IN_CHAPTER + 1
      files[("stories/chapter%03d.yarn"):format(chapter)] = table.concat(writer.yarn, "\n") .. "\n"
      writer.yarn = {}
    end
  end
  files["novel.ink"] = table.concat(writer.ink, "\n") .. "\n"
  return files
end
