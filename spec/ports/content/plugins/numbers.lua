-- Uses all of a plugin's mathematics, where systems' own libraries disagree, and fails in the deepest ways.
local tw = require "talewick"

tw.func("waves", function(step)
  local x, parts = step / 37.3, {}
  local results = { math.sin(x), math.cos(x * 1e9), math.tan(x), math.exp(x % 50), math.log(x), math.log(x, 2), math.log(x, 10) }
  table.move({ math.asin(x % 1), math.acos(x % 1), math.atan(x), math.atan(x, 7), math.sqrt(x), x ^ 1.7, x * x + 0.1 }, 1, 7, 8, results)
  for index, result in ipairs(results) do
    parts[index] = ("%a"):format(result)
  end
  return table.concat(parts, " ") .. (" %.25f %.0f %s"):format(x, step + 0.5, x)
end)

tw.func("edges", function()
  local nan = 0 / 0
  local printed = ("%s %s %f %5.1e %a %q %s"):format(nan, -nan, -nan, nan, -nan, nan, math.sqrt(-1) .. "")
  local others = ("%s %s %a %.3f %s"):format(1 / 0, -0.0, 5e-324, 1e22, tonumber "0x1.8p-1074")
  return printed .. " " .. others .. " " .. table.concat({ string.pack("<d", -nan):byte(1, -1) }, ",")
end)

tw.func("recurse", function()
  local function deeper(depth) return 1 + deeper(depth + 1) end
  return deeper(1)
end)

tw.func("nest", function()
  local function deeper() return (("a"):gsub(".", deeper)) end
  return deeper()
end)
