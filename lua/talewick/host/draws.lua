-- The engine's methods that draw from tables.

---@type table, table, table
local native, calls, Engine = ...

local ask_to_go_on, failure, finish = calls.ask_to_go_on, calls.failure, calls.finish
local merged, split_options = calls.merged, calls.split_options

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

---@param options table
---@return boolean
local function is_unique(options) return options.unique or options.unique_by ~= nil end

---Hands over only what the core needs of an earlier draw. If what that has dealt is too large, the core works it out.
---@param options table
---@return table options
local function with_less_to_resume(options)
  local earlier = options.resume
  if type(earlier) ~= "table" then return options end
  local dealt = { dealt = earlier.dealt, results = is_unique(options) and not earlier.dealt and earlier.results or nil }
  local place = { seed = earlier.seed, next_start = earlier.next_start, state = earlier.state }
  place.decks, place.unique_by = earlier.decks, earlier.unique_by
  options.resume = room_after(dealt, MOST_EARLIER_BYTES) >= 0 and merged(place, dealt) or place
  return options
end

---@param generator string
---@param options tw.DrawOptions?
---@return tw.Drawn?, tw.Error?
function Engine:draw(generator, options)
  return finish(native.engine.draw(self, generator, with_less_to_resume(split_options(options))))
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
  local plan, progress = split_options(options, "progress", "function")
  local write, fault = file.write, nil
  local function sink(bytes)
    if type(bytes) == "number" then
      fault = fault or ask_to_go_on(progress, bytes, "draw")
      return not fault
    end
    local ran, written, cause = pcall(write, file, bytes)
    if ran and (written or not cause) then return true end
    fault = fault or write_failure(ran and cause or written)
    return false
  end
  local drawn, err = native.engine.write(self, generator, with_less_to_resume(plan), file, sink)
  if drawn == false then return nil, write_failure(err) end
  if fault then return nil, fault end
  return finish(drawn, err)
end

local LARGEST_HANDFUL = 4096

---Results are drawn a handful at a time, and the handfuls grow, so that neither a short loop nor a long one is slow.
---@param generator string
---@param options tw.DrawOptions?
---@return fun(): any
function Engine:each(generator, options)
  options = split_options(options)
  if type(options.count or 1) ~= "number" or (options.count or 1) % 1 ~= 0 then
    error('option "count" must be a whole number', 2)
  end
  local unique = is_unique(options)
  if unique and not options.count then error("a unique draw needs a count", 2) end
  local left, handful, growth = options.count or math.huge, 1, 4
  local results, place, drawn = {}, 0, nil ---@type any[], integer, tw.Drawn?
  local function refill()
    local count = unique and left or math.min(left, handful)
    local made, err = self:draw(generator, merged(drawn and { resume = drawn } or options, { count = count }))
    if not made and (count <= 1 or unique) then error(err, 0) end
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
