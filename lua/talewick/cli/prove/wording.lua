-- A proof as text: the findings with their scripts, then the chapters, what was left out, and the verdict.
local common = require "talewick.cli.common"
local printing = require "talewick.check.printing"

local wording = {}

local MOST_LINTS, MOST_ENTRIES = 30, 30

---What was shown, and what was found instead, by what the proof aimed at.
local AIMS = {
  ending = {
    solved = "it can be finished, and nothing a player does makes that impossible",
    softlocks = "it can be finished, but a player can also get stuck for good",
    unsolved = "it cannot be finished",
  },
  conversations = {
    solved = "every conversation can end, and none fails",
    softlocks = "a player can get stuck in a conversation that can never end",
    unsolved = "no conversation can end",
  },
  goals = {
    solved = "every goal stays in reach, whatever a player does, and nothing fails",
    softlocks = "a player can put a goal out of reach for good",
    unsolved = "a goal can never be reached",
  },
  both = {
    solved = "the ending and every goal stay in reach, whatever a player does",
    softlocks = "a player can put the ending or a goal out of reach for good",
    unsolved = "the ending or a goal can never be reached",
  },
}

local VERDICTS = {
  broken = "something that must never be true can be",
  error = "play can run into an error",
  truncated = "the proof was not completed",
}

local QUALIFICATIONS = { sampled = "as far as the samples show", bounded = "as far as the bounds above" }

---@param count number
---@param noun string
---@return string
function wording.counted(count, noun)
  if count >= 2 ^ 53 then return string.format("about %.3g %ss", count, noun) end
  local digits = string.format("%.0f", count):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", "")
  return string.format("%s %s%s", digits, noun, count == 1 and "" or "s")
end

---@param script string
---@return string
local function indented(script)
  if script == "" then return "  It takes no input.\n" end
  return "  To see it, give these inputs to `talewick play --script`:\n" .. script:gsub("[^\n]+", "    %0")
end

---@param engine tw.Engine
---@param diagnostics tw.ProofDiagnostic[]
---@param lines string[]
local function add_diagnostics(engine, diagnostics, lines)
  local lints = 0
  printing.add_sources(engine, diagnostics)
  for _, diagnostic in ipairs(diagnostics) do
    lints = lints + (diagnostic.severity == "error" and 0 or 1)
    if lints <= MOST_LINTS then
      lines[#lines + 1] = printing.text(engine, { diagnostic })
        .. (diagnostic.script and indented(diagnostic.script) or "")
    end
  end
  if lints > MOST_LINTS then
    lines[#lines + 1] = string.format("... and %d more; --format json lists them all.\n", lints - MOST_LINTS)
  end
end

---@param proof tw.Proof
---@param lines string[]
local function add_entries(proof, lines)
  local count = #proof.entries
  if count < 2 then return end
  local more = count > MOST_ENTRIES and string.format(" and %d more", count - MOST_ENTRIES) or ""
  local names = table.concat(proof.entries, ", ", 1, math.min(count, MOST_ENTRIES))
  lines[#lines + 1] = string.format("entries: %s%s\n", names, more)
end

---@param proof tw.Proof
---@param lines string[]
local function add_caveats(proof, lines)
  for _, group in ipairs { { proof.sampled, "sampled" }, { proof.bounds, "bound" }, { proof.limits, "not proved" } } do
    for _, caveat in ipairs(group[1]) do
      local place = caveat.file and common.place_of(caveat) .. ": " or ""
      lines[#lines + 1] = string.format("%s%s: %s\n", place, group[2], caveat.reason)
    end
  end
end

---@param proof tw.Proof
---@return boolean
local function misses_an_aim(proof)
  for _, goal in ipairs(proof.goals) do
    if not goal.reached then return true end
  end
  return not proof.witness
end

---@param proof tw.Proof
---@return string
local function outcome_of_aims(proof)
  local aims = proof.is_story and AIMS.conversations or AIMS.ending
  if proof.goals[1] then aims = proof.is_story and AIMS.goals or AIMS.both end
  if misses_an_aim(proof) then return aims.unsolved end
  for _, chapter in ipairs(proof.chapters) do
    if not chapter.reached then return "it cannot be finished as its author means it to be" end
  end
  return proof.softlocks[1] and aims.softlocks or aims.solved
end

---@param proof tw.Proof
---@return string
local function verdict(proof)
  local text = VERDICTS[proof.status] or outcome_of_aims(proof)
  if proof.status == "truncated" then
    text = text .. (proof.witness and ", though an ending was reached" or "") .. "; --max-states N sets another budget"
  elseif QUALIFICATIONS[proof.status] then
    text = text .. ", " .. QUALIFICATIONS[proof.status]
  end
  local states = wording.counted(proof.states, "state")
  if proof.states_at_most then
    return string.format("%s: %s (at most %s)", proof.status, text, (states:gsub("^about ", "")))
  end
  local lost = proof.lost_states > 0 and ", " .. wording.counted(proof.lost_states, "lost state") or ""
  return string.format("%s: %s (%s%s)", proof.status, text, states, lost)
end

---@param engine tw.Engine
---@param path string
---@param proof tw.Proof
---@param diagnostics tw.ProofDiagnostic[]
---@return string
function wording.report(engine, path, proof, diagnostics)
  local lines = {}
  add_diagnostics(engine, diagnostics, lines)
  if proof.more_softlocks then lines[#lines + 1] = "There may be more softlocks than these.\n" end
  for number, chapter in ipairs(proof.chapters) do
    local goal = chapter.checkpoint and string.format("to %q", chapter.checkpoint) or "to the end"
    lines[#lines + 1] =
      string.format("chapter %d, %s: %s (%s)\n", number, goal, chapter.status, wording.counted(chapter.states, "state"))
  end
  add_entries(proof, lines)
  add_caveats(proof, lines)
  lines[#lines + 1] = string.format("%s: %s\n", path, verdict(proof))
  return common.printable(table.concat(lines))
end

return wording
