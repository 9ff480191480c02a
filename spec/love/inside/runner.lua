-- Inside LÖVE: runs a spec's code in place of the usual loop, and prints what it returns as a Lua value.
local function literal(value)
  if type(value) == "string" then return ("%q"):format(value) end
  if type(value) ~= "table" then return tostring(value) end
  local fields = {}
  for key, field in pairs(value) do
    fields[#fields + 1] = ("[%s]=%s"):format(literal(key), literal(field))
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

-- What a spec's code can use besides the globals.
local function helpers(root)
  local given = { root = root, talewick = require "talewick.love", player = dofile(root .. "/spec/love/inside/player.lua") }

  -- Writes a file of the game's own folder, as its author would.
  function given.edit(path, text)
    local file = assert(io.open(love.filesystem.getSource() .. "/" .. path, "wb"))
    assert(file:write(text))
    file:close()
  end

  function given.refusal(result, err) return result == nil and err.code .. ": " .. tostring(err) end

  function given.raised(...) return (select(2, pcall(...)):gsub("^.-:%d+: ", "")) end

  function given.pass(session, seconds)
    for _ = 1, seconds * 8 do
      session:update(1 / 8)
    end
  end

  return setmetatable(given, { __index = _G })
end

return function(root, case)
  function love.errorhandler(message)
    io.stderr:write(debug.traceback(tostring(message)), "\n")
    os.exit(1)
  end

  function love.run()
    io.write(literal(setfenv(assert(loadfile(case)), helpers(root))()))
    return function() return 0 end
  end
end
