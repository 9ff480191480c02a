-- A branching Yarn novel whose choices matter: they earn and spend gold, and set flags that scenes anywhere else read.
-- Scenes lead a few scenes forward, and some are hubs, which also lead back. Everything is placed at random, except
-- that a scene's first option has no guard and only leads forward, so the novel can always be finished.
local generate_novel = require "bench.generated_novel"

local WORDS_IN_SCENE, SCENES_IN_CHAPTER, FLAGS = 250, 25, 100
local LONGEST_STEP, LONGEST_STEP_BACK, SCENES_FOR_EACH_HUB = 4, 12, 12

---@class bench.Prose
---@field lines string[] each with a speaker and an id
---@field options string[] each with an id

---Takes the texts of generated_novel.lua without their logic. Where they show a value, it becomes the gold.
---@param words integer at least this many
---@return bench.Prose
local function prose_of(words)
  local files, prose = generate_novel(2 * words), { lines = {}, options = {} }
  for chapter = 1, math.maxinteger do
    local yarn = files[("stories/chapter%03d.yarn"):format(chapter)]
    if not yarn then break end
    for arrow, text in yarn:gsub("%$v%d+", "$gold"):gmatch "\n *(%-?>?) ?([^\n]+ #line:%x+)" do
      table.insert(arrow == "" and prose.lines or prose.options, text)
    end
  end
  return prose
end

---@param times integer
---@return boolean
local function one_in(times) return math.random(times) == 1 end

---@return string
local function any_flag() return "$flag" .. math.random(FLAGS) end

---@return string
local function flag_test() return (one_in(3) and "not " or "") .. any_flag() end

---@class bench.QuestWriter
---@field prose bench.Prose what is still unused
---@field yarn string[]
---@field scenes integer
---@field words integer in the scene so far
---@field unset string[] the flags that options have yet to set, each as many times as it will be
local Writer = {}
Writer.__index = Writer

---@param pattern string
---@param ... any
function Writer:add(pattern, ...) self.yarn[#self.yarn + 1] = pattern:format(...) end

---@param start string an indent, or an option's arrow
---@param texts string[] from which one is taken
---@param condition string?
function Writer:text(start, texts, condition)
  local text, id = table.remove(texts):match "(.*) (#line:%x+)"
  self.words = self.words + select(2, text:gsub("^[^:]*: ", ""):gsub("%S+", ""))
  self:add("%s%s%s %s", start, text, condition and " <<if " .. condition .. ">>" or "", id)
end

---@param scene integer
---@param step integer? how many scenes further on; a few by default
---@return string title
function Writer:scene_after(scene, step)
  local target = scene + (step or math.random(LONGEST_STEP))
  return target > self.scenes and "Ending" or "Scene" .. target
end

---An earlier choice pays off, or has its price.
function Writer:consequence()
  self:add("<<if %s>>", flag_test())
  self:text("    ", self.prose.lines)
  self:add(one_in(3) and "    <<set $gold to max(0, $gold - %d)>>" or "    <<set $gold += %d>>", math.random(10))
  self:add "<<endif>>"
end

---@param scene integer
---@param target string
function Writer:way_out(scene, target)
  if one_in(6) then
    self:add("    <<if %s>>\n        <<jump %s>>\n    <<endif>>", flag_test(), self:scene_after(scene))
  end
  self:add("    <<jump %s>>", target)
end

---@param scene integer
---@param target string
---@param may_be_guarded boolean
function Writer:option(scene, target, may_be_guarded)
  local price = may_be_guarded and one_in(4) and math.random(30)
  local guard = price and "$gold >= " .. price or may_be_guarded and one_in(3) and flag_test() or nil
  self:text("-> ", self.prose.options, guard)
  self:text("    ", self.prose.lines)
  if price then self:add("    <<set $gold -= %d>>", price) end
  if not price and one_in(4) then self:add("    <<set $gold += %d>>", math.random(10)) end
  -- The flags that are left are spread evenly over the options that are left, of which a scene has about three.
  if math.random(3 * (self.scenes - scene) + 1) <= #self.unset then
    self:add("    <<set %s to true>>", table.remove(self.unset, math.random(#self.unset)))
  end
  self:way_out(scene, target)
end

---@param scene integer
function Writer:scene(scene)
  self.words = 0
  self:add("title: Scene%d\n---", scene)
  if one_in(3) then self:consequence() end
  while self.words < WORDS_IN_SCENE - 55 do
    self:text("", self.prose.lines, one_in(12) and flag_test() or nil)
  end
  -- Some option leads to the very next scene, so that none is left with nothing leading to it.
  local onward = math.random(3)
  for number = 1, 3 do
    self:option(scene, self:scene_after(scene, number == onward and 1 or nil), number > 1)
  end
  if one_in(SCENES_FOR_EACH_HUB) then
    self:option(scene, "Scene" .. math.max(1, scene - math.random(0, LONGEST_STEP_BACK)), true)
  end
  self:add "==="
end

---Declares the variables, and decides how many options will set each flag.
function Writer:opening()
  self:add "title: Start\n---\n<<declare $gold = 10>>"
  for number = 1, FLAGS do
    self:add("<<declare $flag%d = false>>", number)
    for _ = 1, math.random(2, 4) do
      table.insert(self.unset, "$flag" .. number)
    end
  end
  self:add "<<jump Scene1>>\n===\ntitle: Ending\n---\nThe tale is told, with {$gold} gold to spare.\n==="
end

---@param words integer
---@return table<string, string> files by path: a Yarn file for each chapter
return function(words)
  local prose, scenes, files = prose_of(words), words // WORDS_IN_SCENE, {}
  local writer = setmetatable({ prose = prose, yarn = {}, scenes = scenes, words = 0, unset = {} }, Writer)
  math.randomseed(words)
  writer:opening()
  for scene = 1, scenes do
    writer:scene(scene)
    if scene % SCENES_IN_CHAPTER == 0 or scene == scenes then
      local chapter = (scene - 1) // SCENES_IN_CHAPTER + 1
      files[("stories/chapter%03d.yarn"):format(chapter)] = table.concat(writer.yarn, "\n") .. "\n"
      writer.yarn = {}
    end
  end
  return files
end
