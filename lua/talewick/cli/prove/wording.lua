-- A proof as text: the findings with their scripts, then the chapters, what was left out, and the verdict.
local common = require "talewick.cli.common"
local printing = require "talewick.check.printing"

local wording = {}

local MOST_LINTS = 30

local VERDICTS = {
  solved = "it can be finished, and nothing a player does makes that impossible",
  softlocks = "it can be finished, but a player can also get stuck for good",
  unsolved = "it cannot be finished as its author means it to be",
  broken = "something that must never be true can be",
  error = "play can run into an error",
  truncated = "the proof was not completed",
}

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
local function add_caveats(proof, lines)
  for _, group in ipairs { { proof.sampled, "sampled" }, { proof.limits, "not proved" } } do
    for _, caveat in ipairs(group[1]) do
      local place = caveat.file and common.place_of(caveat) .. ": " or ""
      lines[#lines + 1] = string.format("%s%s: %s\n", place, group[2], caveat.reason)
    end
  end
end

---@param proof tw.Proof
---@return string
local function verdict(proof)
  local text = VERDICTS[proof.status]
  if proof.status == "unsolved" and not proof.witness then text = "it cannot be finished" end
  if proof.status == "truncated" then
    text = text .. (proof.witness and ", though an ending was reached" or "") .. "; --max-states N sets another budget"
  elseif proof.sampled[1] and proof.status ~= "broken" and proof.status ~= "error" then
    text = text .. ", as far as the samples show"
  end
  local lost = proof.lost_states > 0 and ", " .. wording.counted(proof.lost_states, "lost state") or ""
  return string.format("%s: %s (%s%s)", proof.status, text, wording.counted(proof.states, "state"), lost)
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
  add_caveats(proof, lines)
  lines[#lines + 1] = string.format("%s: %s\n", path, verdict(proof))
  return common.printable(table.concat(lines))
end

return wording
