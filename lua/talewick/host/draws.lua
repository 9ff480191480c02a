-- The engine's methods that draw from tables.

---@type table, table, table
local native, calls, Engine = ...

local ask_to_go_on, check_options, failure = calls.ask_to_go_on, calls.check_options, calls.failure
local is_whole, merged, seed_text = calls.is_whole, calls.merged, calls.seed_text

local DRAW_OPTIONS = {
  seed = "a string or a whole number",
  count = "a whole number",
  start = "a whole number",
  unique = "a boolean",
  state = "a table",
  resume = "a table",
}
local WRITE_OPTIONS = merged(DRAW_OPTIONS, {
  format = "a string",
  delimiter = "a string",
  jobs = "a whole number",
  total = "a whole number",
  progress = "a function",
})

-- Well under the most that one value may take on its way to the core.
local MOST_EARLIER_BYTES, BYTES_PER_VALUE = 48 * 1024 * 1024, 64

---@param value any
---@param room number in bytes
---@return number room that is left after it, which is below 0 if it does not fit
local function room_after(value, room)
  room = room - BYTES_PER_VALUE - (type(value) == "string" and #value or 0)
  if type(value) ~= "table" then return room end
  for key, part in pairs(value) do
    if room < 0 then break end
    room = room_after(part, room_after(key, room))
  end
  return room
end

---What an earlier draw has dealt. If that is too large to hand over, the core works it out from the seed.
---@param earlier tw.Drawn
---@param unique boolean?
---@return table?
local function dealt_by(earlier, unique)
  local known = { dealt = earlier.dealt, results = unique and not earlier.dealt and earlier.results or nil }
  return room_after(known, MOST_EARLIER_BYTES) >= 0 and known or nil
end

---@param options table
---@return table? plan
---@return tw.Error? err
local function plan_draw(options)
  local plan, earlier = merged(options, { seed = seed_text(options.seed) }), options.resume
  if earlier then
    if type(earlier.seed) ~= "string" or not is_whole(earlier.next_start) or type(earlier.state or {}) ~= "table" then
      local message = "to resume needs the seed and next_start of an earlier draw"
      return failure("InvalidDefinition", "resume-invalid", message)
    end
    if options.seed or options.start then
      return failure("InvalidDefinition", "resume-with-seed", "a resumed draw has its own seed and start")
    end
    plan.seed, plan.start, plan.state = earlier.seed, earlier.next_start, merged(earlier.state, options.state)
    plan.earlier = dealt_by(earlier, options.unique)
  end
  for _, name in ipairs { "count", "jobs", "total" } do
    if (plan[name] or 1) < 1 then return calls.too_small(name, name, 1) end
  end
  if (plan.start or 0) < 0 then return calls.too_small("start", "start", 0) end
  return plan
end

---@param generator string
---@param options tw.DrawOptions?
---@return tw.Drawn?, tw.Error?
function Engine:draw(generator, options)
  local plan, err = plan_draw(check_options(options, DRAW_OPTIONS))
  if not plan then return nil, err end
  return native.engine.draw(self, generator, plan)
end

---@param cause any
---@return tw.Error
local function write_failure(cause)
  local message = "the results could not be written: " .. tostring(cause)
  return (select(2, failure("WriteFailed", "write-failed", message, { cause = tostring(cause) })))
end

---@param generator string
---@param options table? a tw.WriteOptions
---@param file any anything with a `write` method
---@return tw.Drawn?, tw.Error?
function Engine:write(generator, options, file)
  options = check_options(options, WRITE_OPTIONS)
  local plan, err = plan_draw(options)
  if not plan then return nil, err end
  local format, delimiter = options.format or "text", options.delimiter or ","
  if #delimiter ~= 1 then
    return failure("InvalidDefinition", "delimiter-invalid", "a delimiter is one ASCII character")
  end
  local write, fault = file.write, nil
  local function sink(bytes)
    if type(bytes) == "number" then
      fault = fault or ask_to_go_on(options.progress, bytes, "draw")
      return not fault
    end
    local ran, written, cause = pcall(write, file, bytes)
    if ran and (written or not cause) then return true end
    fault = fault or write_failure(ran and cause or written)
    return false
  end
  local drawn
  drawn, err = native.engine.write(self, generator, plan, format, delimiter, file, sink)
  if drawn == false then return nil, write_failure(err) end
  if fault then return nil, fault end
  return drawn or nil, err
end

local LARGEST_HANDFUL = 4096

---Results are drawn a handful at a time, and the handfuls grow, so that neither a short loop nor a long one is slow.
---@param generator string
---@param options tw.DrawOptions?
---@return fun(): any
function Engine:each(generator, options)
  options = check_options(options, DRAW_OPTIONS)
  if options.unique and not options.count then error("a unique draw needs a count", 2) end
  local left, handful, growth = options.count or math.huge, 1, 4
  local results, place, drawn = {}, 0, nil ---@type any[], integer, tw.Drawn?
  local function refill()
    local count = options.unique and left or math.min(left, handful)
    local made, err = self:draw(generator, merged(drawn and { resume = drawn } or options, { count = count }))
    if not made and (count <= 1 or options.unique) then error(err, 0) end
    -- After a failure they come one by one, up to the result that fails.
    if not made then
      handful, growth = 1, 1
      return refill()
    end
    drawn, results, place = made, made.results, 0
    left, handful = left - count, math.min(handful * growth, LARGEST_HANDFUL)
  end
  refill()
  return function()
    if place == #results and left > 0 then refill() end
    place = place + 1
    return results[place]
  end
end
