-- A proof's findings in the shape of those of `talewick check`.
local ignoring = require "talewick.check.ignoring"

---@class tw.ProofDiagnostic: tw.Diagnostic
---@field script string? the inputs that show it

---By kind: the code, and what to say of it.
local UNREACHED = {
  room = { "room-never-reached", "room %q is never reached" },
  rule = { "rule-never-run", "rule %q never runs" },
  listener = { "listener-never-run", "listener %q never runs" },
  talk = { "talk-never-opened", "the topics of %q are never offered" },
  topic = { "option-never-taken", "topic %q can never be chosen" },
  option = { "option-never-taken", "option %q can never be chosen" },
  node = { "node-never-reached", "node %q is never reached" },
  fallback = { "fallback-unplayed", "no rule ever answers the action that stands in for the signal %q" },
}

---@param found { file: string?, line: integer?, column: integer?, id: string?, script: string? }
---@param severity "error"|"warning"|"info"
---@param code string
---@param message string
---@return tw.ProofDiagnostic
local function diagnostic(found, severity, code, message)
  local made = { severity = severity, code = code, message = message, id = found.id, script = found.script }
  made.file, made.line, made.column = found.file, found.line, found.column
  return made
end

---What may have a way out that no sample took, or one past a bound, is only a warning.
---@param found { file: string?, line: integer?, column: integer?, id: string?, script: string? }
---@param is_doubtful boolean?
---@param code string
---@param message string
---@return tw.ProofDiagnostic
local function failure(found, is_doubtful, code, message)
  if is_doubtful then return diagnostic(found, "warning", code, message .. ", in what was tried") end
  return diagnostic(found, "error", code, message)
end

---@param broken tw.Finding
---@return tw.ProofDiagnostic
local function breach(broken)
  local claim = broken.never and string.format("`%s`", broken.condition) or "invariant " .. broken.invariant
  return diagnostic(broken, "error", "invariant-broken", claim .. " must never be true, but it can be")
end

---@param proof tw.Proof
---@param loss tw.Finding
---@return tw.ProofDiagnostic
local function softlock(proof, loss)
  local action = loss.input == "restart" and "chance in the opening" or string.format("%q", loss.action)
  local what = loss.goal and string.format("the goal `%s` can never be reached", loss.goal)
    or proof.is_story and "the conversation can never end"
    or "the game can never be finished"
  local message = string.format("after %s%s %s", action, loss.room and " in " .. loss.room or "", what)
  return failure(loss, loss.is_doubtful, "softlock", message)
end

---@param proof tw.Proof
---@param listed tw.ProofDiagnostic[]
local function add_misses(proof, listed)
  local is_doubtful = not proof.exhaustive and proof.status ~= "unsolved"
  if proof.farthest then
    local what = proof.is_story and "no conversation can end" or "no ending can be reached"
    listed[#listed + 1] = failure(proof.farthest, proof.farthest.is_doubtful, "unsolved", what)
    listed[#listed].message = listed[#listed].message .. "; this is as far as play gets"
  end
  for _, goal in ipairs(proof.goals) do
    local message = string.format("the goal `%s` is never reached", goal.condition)
    listed[#listed + 1] = not goal.reached and failure(goal, is_doubtful, "goal-unreached", message) or nil
  end
  for _, chapter in ipairs(proof.chapters) do
    if chapter.checkpoint and chapter.status ~= "truncated" and not chapter.reached then
      local message = string.format("the goals of checkpoint %q are never met", chapter.checkpoint)
      listed[#listed + 1] = failure(chapter, chapter.status ~= "unsolved", "chapter-unsolved", message)
      return
    end
  end
end

---@param proof tw.Proof
---@return tw.ProofDiagnostic[]
local function failures(proof)
  local listed = {}
  for _, fault in ipairs(proof.errors) do
    listed[#listed + 1] = diagnostic(fault, "error", fault.code --[[@as string]], fault.message --[[@as string]])
  end
  for _, broken in ipairs(proof.broken) do
    listed[#listed + 1] = breach(broken)
  end
  for _, loss in ipairs(proof.softlocks) do
    listed[#listed + 1] = softlock(proof, loss)
  end
  add_misses(proof, listed)
  return listed
end

---What was not reached is only certain to be out of reach after a search that left nothing out.
---@param proof tw.Proof
---@return tw.ProofDiagnostic[]
local function lints(proof)
  local listed = {}
  for _, chapter in ipairs(proof.chapters) do
    if chapter.checkpoint_mismatch then
      local message =
        string.format("no way of playing comes to the state of checkpoint %q with its goals met", chapter.checkpoint)
      listed[#listed + 1] = diagnostic(chapter, "warning", "checkpoint_mismatch", message)
      listed[#listed].id = chapter.checkpoint
    end
  end
  local severity, as_far_as = proof.exhaustive and "warning" or "info", proof.exhaustive and "" or ", in what was tried"
  for _, part in ipairs(proof.unreached) do
    local code, message = table.unpack(UNREACHED[part.kind])
    listed[#listed + 1] = diagnostic(part, severity, code, message:format(part.id) .. as_far_as)
  end
  for _, rule in ipairs(proof.no_effect) do
    local message = string.format("rule %q runs, but never changes anything%s", rule.id, as_far_as)
    listed[#listed + 1] = diagnostic(rule, "info", "rule-no-effect", message)
  end
  return listed
end

---@param engine tw.Engine
---@param path string
---@return any
local function ignored_by(engine, path)
  local game = engine:play(path)
  local content = game and game:content()
  if game then game:close() end
  return content and type(content.game.lint) == "table" and content.game.lint.ignore
end

---@param engine tw.Engine
---@param path string
---@param proof tw.Proof
---@return tw.ProofDiagnostic[]
return function(engine, path, proof)
  local listed, kept = failures(proof), lints(proof)
  if kept[1] then kept = ignoring.apply(kept, ignored_by(engine, path)) end
  return table.move(kept, 1, #kept, #listed + 1, listed)
end
