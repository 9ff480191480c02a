-- Draws a prop by its `img`, with the origin at the middle of its foot. Each room's file has its own.
local decors = require "art.decors"
local paint = require "art.paint"

local props = {}

---An image such as "tin_shut" is the drawing "tin" with the detail "shut".
---@param prop tw.Prop
---@param clock number
function props.draw(prop, clock)
  local name, detail = tostring(prop.img):match "^([^_]*)_?(.*)$"
  for _, decor in pairs(decors) do
    if decor.props[name] then return decor.props[name](detail, clock) end
  end
  paint.box("#a9793f", -15, -30, 30, 30, 2)
  paint.line("#6f4c25", 2, -13, -28, 13, -2, 13, -28, -13, -2)
end

return props
