-- Plays each script of a proof as `talewick play --script` does. What does not come out as reported is taken back.
local Session = require "talewick.cli.play.session"
local common = require "talewick.cli.common"
local inputs = require "talewick.cli.play.inputs"
local json = require "talewick.json"

local replay = {}

local MOST_EVENTS = 200000
local LISTED = {
  { "errors", "an error" },
  { "broken", "a broken invariant" },
  { "softlocks", "a softlock" },
  { "witnesses", "a way to a goal" },
}
local ENDLESS = { code = "Endless" }

---@class tw.cli.Replay: tw.cli.Session
---@field faults (tw.Event|tw.Error)[]
---@field events integer since the latest input
local Replay = setmetatable({}, Session)
Replay.__index = Replay

function Replay:show()
  self.events = self.events + 1
  if self.events > MOST_EVENTS then error(ENDLESS, 0) end
end

---@param event tw.Event
function Replay:report(event)
  -- A mere warning has its reason for its code.
  if event.code ~= event.reason then self.faults[#self.faults + 1] = event end
end

---A plugin has printed the same while the proof ran.
function Replay.log() end

---A script is judged by where it ends.
function Replay.warn() end

---Graph stories that have no start can only be opened idle.
---@param session tw.cli.Session
local function open(session)
  local opened, fault = pcall(session.open, session)
  if opened then return end
  if type(fault) ~= "table" or fault.reason ~= "start-missing" then error(fault, 0) end
  session:open { idle = true }
end

---The seed is not the prover's, so a script that leaves something to chance is found out.
---@param engine tw.Engine
---@param options table
---@param script string
---@return tw.cli.Replay? session nothing if an input was refused
local function play(engine, options, script)
  local settings = { path = options.path, lang = options.lang, seed = "replay" }
  local session = setmetatable(Session.new(engine, settings, false), Replay) --[[@as tw.cli.Replay]]
  local function take(line)
    session.faults, session.events = {}, 0
    if not pcall(inputs.run, session, line) then return false end
    local ran, fault = pcall(session.advance, session)
    if not ran then session.faults[#session.faults + 1] = type(fault) == "table" and fault or error(fault, 0) end
    return true
  end
  open(session)
  for line in ("#\n" .. script):gmatch "[^\n]+" do
    if not take(line) then
      session.game:close()
      return nil
    end
  end
  return session
end

---@param session tw.cli.Replay
---@param finding tw.Finding
---@return boolean
local function ends_as_reported(session, finding)
  local fault = session.faults[1]
  if finding.endless then return fault == ENDLESS end
  -- Where in a loop the steps run out depends on its luck.
  if finding.reason == "loop-endless" then return fault ~= nil and fault.reason == finding.reason end
  if finding.code then return fault ~= nil and fault.code == finding.code and fault.line == finding.line end
  -- Only an invariant's condition is an adventure's. The others are Yarn, and the state speaks for them.
  if fault or (finding.invariant and not session.game:holds(finding.condition)) then return false end
  return json.encode(session.game:state()) == json.encode(finding.state)
end

---@param engine tw.Engine
---@param options table
---@param finding tw.Finding
---@return boolean
local function is_confirmed(engine, options, finding)
  local session = play(engine, options, finding.script)
  if not session then return false end
  local confirmed = ends_as_reported(session, finding)
  session.game:close()
  return confirmed
end

---@param engine tw.Engine
---@param options table
---@param proof tw.Proof
function replay.confirm(engine, options, proof)
  -- While one game is open, the replays share its compiled content.
  local _ <close> = common.need(engine:play(options.path, { idle = true }))
  local limits_before = #proof.limits
  local function confirmed(finding, what)
    if not finding or is_confirmed(engine, options, finding) then return finding end
    local reason = what .. " was found, but its script did not play as it should:\n" .. finding.script
    proof.limits[#proof.limits + 1] =
      { reason = reason, file = finding.file, line = finding.line, column = finding.column }
    return nil
  end
  proof.witness, proof.farthest = confirmed(proof.witness, "an ending"), confirmed(proof.farthest, "a dead end")
  for _, kind in ipairs(LISTED) do
    local kept = {}
    for _, finding in ipairs(proof[kind[1]] or {}) do
      kept[#kept + 1] = confirmed(finding, kind[2])
    end
    proof[kind[1]] = proof[kind[1]] and kept
  end
  if #proof.limits == limits_before then return end
  proof.exhaustive = false
  proof.status = proof.errors[1] and "error" or proof.broken[1] and "broken" or "truncated"
end

return replay
