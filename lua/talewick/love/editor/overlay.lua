-- The layout editor: shows a room's shapes over its art, and turns the pointer and keys into changes to its layout.
-- docs/layout-editor.md is the manual.
local LayoutFile = require "talewick.love.editor.layout_file"
local additions = require "talewick.love.editor.additions"
local data = require "talewick.love.editor.data"
local drawing = require "talewick.love.editor.drawing"
local grips = require "talewick.love.editor.grips"
local shapes = require "talewick.love.editor.shapes"

local SECONDS_BETWEEN_LOOKS = 0.5
-- A hand that clicks also moves a little, which is not a drag.
local DRAG_THRESHOLD = 2
local SCROLL_STEP = 80
local LEFT_BUTTON, RIGHT_BUTTON = 1, 2
local ARROWS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

---@class tw.editor.Options
---@field session tw.love.Session
---@field path string the project that the session plays
---@field tell fun(text: string, kind: "toast"|"warning")
---@field label tw.editor.Label

---@class tw.editor.Drag
---@field x number where it began, in the room
---@field y number
---@field from tw.editor.Point[] the shape's points then
---@field points tw.editor.Point[]? and now; nothing until it is more than a click
---@field beneath tw.editor.Grip? what to select if it stays a click

---@class tw.editor.Overlay
---@field camera number? the left edge, once the author has scrolled
---@field private options tw.editor.Options
---@field private files table<string, tw.editor.LayoutFile> by room
---@field private room string?
---@field private layout table
---@field private shapes tw.editor.Shape[]
---@field private unplaced tw.editor.Addition[]
---@field private hidden table<string, boolean> by layer
---@field private selected tw.editor.Grip?
---@field private drag tw.editor.Drag?
---@field private addition tw.editor.Addition? what the next click places
---@field private is_scrolling boolean?
---@field private pointer tw.editor.Point on the screen
---@field private game_camera number
---@field private looked_at number when the files were last compared
local Overlay = {}
Overlay.__index = Overlay

---@param options tw.editor.Options
---@return tw.editor.Overlay
function Overlay.new(options)
  local overlay = setmetatable({ options = options, files = {}, hidden = {}, pointer = { -1, -1 } }, Overlay)
  overlay:refresh()
  return overlay
end

---@private
---@return number
function Overlay:width() return math.max(self.layout.width or 0, drawing.WIDTH) end

---@private
---@param left number
function Overlay:scroll_to(left) self.camera = math.max(0, math.min(math.floor(left), self:width() - drawing.WIDTH)) end

---@private
---@return number
function Overlay:left() return self.camera or self.game_camera end

---@private
---@return number x, number y the pointer in the room, kept on the screen so that nothing is dragged out of reach
function Overlay:pointed()
  local x, y = self.pointer[1], self.pointer[2]
  return math.max(0, math.min(x, drawing.WIDTH)) + self:left(), math.max(0, math.min(y, drawing.HEIGHT))
end

---@private
---@return tw.editor.Shape[]
function Overlay:shown()
  local shown = {}
  for _, shape in ipairs(self.shapes) do
    if not self.hidden[shape.layer] then shown[#shown + 1] = shape end
  end
  return shown
end

---@private
---@param view tw.View
function Overlay:read_shapes(view)
  local content, states, definition = assert(self.options.session.game:content()), {}, {}
  for _, prop in ipairs(view.props or {}) do
    states[prop.id] = prop.state
  end
  for _, room in ipairs(data.get(content, { "game", "rooms" }) or {}) do
    if room.id == self.room then definition = room end
  end
  self.layout = data.get(content, { "layouts", self.room or "" }) or {}
  self.shapes, self.unplaced = shapes.of_layout(self.layout, states), additions.unplaced(definition, self.layout)
  local selected = self.selected
  self.selected = nil
  for _, shape in ipairs(self.shapes) do
    if selected and shape.id == selected.shape.id and #shape.points >= #selected.shape.points then
      self.selected = { shape = shape, corner = selected.corner, edge = selected.edge }
    end
  end
end

---Takes the room as the game now has it, after reloading the game if something else has changed the room's file.
---@private
function Overlay:refresh()
  local session, file = self.options.session, self.files[self.room]
  if file and file:catch_up() then
    self.addition = nil
    local is_loaded, err = session:reload()
    if not is_loaded then self.options.tell(tostring(err), "warning") end
  end
  local view = assert(session.game:view())
  if view.room ~= self.room then self.room, self.camera, self.selected, self.addition = view.room, nil, nil, nil end
  if self.room and not self.files[self.room] then
    self.files[self.room] = LayoutFile.new(session, self.options.path, self.room)
  end
  self.game_camera, self.looked_at, self.drag = view.camera and view.camera.x or 0, love.timer.getTime(), nil
  self:read_shapes(view)
end

---@private
---@param notice string? why the file was not changed
function Overlay:conclude(notice)
  if notice then self.options.tell(notice, "warning") end
  self:refresh()
end

---@private
---@param points tw.editor.Point[] for the selected shape
function Overlay:reshape(points)
  local shape = self.selected.shape
  if data.same(points, shape.points) then return end
  self:conclude(self.files[self.room]:change(shapes.changes(shape, points, self.layout)))
end

---@private
function Overlay:delete_corner()
  local shape, corner = self.selected and self.selected.shape, self.selected and self.selected.corner
  if not (shape and corner and shape.kind == "polygon") then
    return self.options.tell("Only a polygon's corner can be deleted.", "toast")
  end
  if #shape.points <= 3 then return self.options.tell("A polygon needs three corners.", "toast") end
  local points = data.copy(shape.points)
  table.remove(points, corner)
  self:reshape(points)
end

---@param number number
---@return integer
local function round(number) return math.floor(number + 0.5) end

---@private
---@param x number
---@param y number
function Overlay:place(x, y)
  local changes, refusal = self.addition.place(round(x), round(y))
  if not changes then return self.options.tell(refusal --[[@as string]], "toast") end
  local known = {}
  for _, shape in ipairs(self.shapes) do
    known[shape.id] = true
  end
  self.addition = nil
  self:conclude(self.files[self.room]:change(changes))
  for _, shape in ipairs(self.shapes) do
    if not known[shape.id] then self.selected, self.hidden[shape.layer] = { shape = shape }, false end
  end
end

---Deletes a polygon's corner, or begins to drag a new one out of its edge.
---@private
---@param x number
---@param y number
function Overlay:edit_outline(x, y)
  local polygons = {}
  for _, shape in ipairs(self:shown()) do
    if shape.kind == "polygon" then polygons[#polygons + 1] = shape end
  end
  local grip = self:choose(grips.at(polygons, x, y))
  self.selected = grip
  if grip and grip.corner then return self:delete_corner() end
  if not (grip and grip.edge) then return end
  local points = data.copy(grip.shape.points)
  table.insert(points, grip.edge + 1, { round(x), round(y) })
  self.selected = { shape = grip.shape, corner = grip.edge + 1 }
  self.drag = { x = x, y = y, from = points, points = points }
end

---@private
---@param reached tw.editor.Grip[]
---@return tw.editor.Grip? grip that of the selected shape, or else the likeliest
---@return tw.editor.Grip? beneath the one after it, if it is the selected shape's
function Overlay:choose(reached)
  for index, grip in ipairs(reached) do
    if self.selected and grip.shape == self.selected.shape then return grip, reached[index % #reached + 1] end
  end
  return reached[1]
end

---@param x number on the screen
---@param y number
---@param button integer
function Overlay:press(x, y, button)
  -- A second button calls a drag off.
  if self.drag or not self.room then return self:refresh() end
  self.is_scrolling = y > drawing.HEIGHT and y <= drawing.HEIGHT + drawing.SCROLL_BAR_HEIGHT
  self:move(x, y)
  if y > drawing.HEIGHT then return end
  x, y = self:pointed()
  if button == RIGHT_BUTTON and not self.addition then return self:edit_outline(x, y) end
  if button ~= LEFT_BUTTON then return end
  if self.addition then return self:place(x, y) end
  local grip, beneath = self:choose(grips.at(self:shown(), x, y))
  self.selected, self.drag = grip, grip and { x = x, y = y, from = grip.shape.points, beneath = beneath }
end

---@param x number on the screen
---@param y number
function Overlay:move(x, y)
  self.pointer = { x, y }
  if self.is_scrolling then self:scroll_to(x / drawing.WIDTH * self:width() - drawing.WIDTH / 2) end
  local drag = self.drag
  if not drag then return end
  x, y = self:pointed()
  local dx, dy = round(x - drag.x), round(y - drag.y)
  if drag.points or math.max(math.abs(dx), math.abs(dy)) >= DRAG_THRESHOLD then
    drag.points = grips.dragged(self.selected, drag.from, dx, dy)
  end
end

function Overlay:release()
  local drag = self.drag
  self.drag, self.is_scrolling = nil, false
  if drag and drag.points then return self:reshape(drag.points) end
  if drag and drag.beneath then self.selected = drag.beneath end
end

---@private
---@param addition tw.editor.Addition?
---@param refusal string?
function Overlay:offer(addition, refusal)
  self.addition = addition
  if refusal then self.options.tell(refusal, "toast") end
end

---@private
function Overlay:offer_next_unplaced()
  local following = 1
  for index, addition in ipairs(self.unplaced) do
    if self.addition and addition.label == self.addition.label then following = index % #self.unplaced + 1 end
  end
  self:offer(self.unplaced[following], not self.unplaced[1] and "Everything in this room has a place." or nil)
end

---@private
function Overlay:select_next()
  local shown, following = self:shown(), 1
  for index, shape in ipairs(shown) do
    if self.selected and shape == self.selected.shape then following = index % #shown + 1 end
  end
  local shape = shown[following]
  self.selected = shape and { shape = shape }
  local x = shape and shape.points[1][1]
  if x and (x < self:left() or x > self:left() + drawing.WIDTH) then self:scroll_to(x - drawing.WIDTH / 2) end
end

---@private
---@param arrow number[]
function Overlay:nudge(arrow)
  if not self.selected then return self:scroll_to(self:left() + arrow[1] * SCROLL_STEP) end
  self:reshape(grips.dragged(self.selected, self.selected.shape.points, arrow[1], arrow[2]))
end

---@private
---@param key string
---@return function? command
function Overlay:command(key)
  local file, layer = self.files[self.room], drawing.LAYERS[tonumber(key)]
  if layer then return function() self.hidden[layer.id], self.selected = not self.hidden[layer.id], nil end end
  if ARROWS[key] then return function() self:nudge(ARROWS[key]) end end
  return ({
    a = function() self:offer(additions.approach(self.selected and self.selected.shape, self.shapes)) end,
    w = function() self:offer(additions.walk_area(self.layout, self:width(), drawing.HEIGHT)) end,
    h = function() self:offer(additions.hole(self.layout, self.shapes)) end,
    z = function() self:conclude(file:undo()) end,
    y = function() self:conclude(file:redo()) end,
    n = self.offer_next_unplaced,
    tab = self.select_next,
    delete = self.delete_corner,
    backspace = self.delete_corner,
  })[key]
end

---@param key string as LÖVE names it
---@return boolean is_used
function Overlay:key(key)
  if key == "escape" and (self.selected or self.addition) then
    self.selected, self.addition, self.drag = nil, nil, nil
    return true
  end
  local command = self.room and self:command(key)
  if command and not self.drag then command(self) end
  return command ~= nil
end

---@private
---@param hovered tw.editor.Shape?
---@return string[] lines
function Overlay:status(hovered)
  if not self.room then return { "There is no room here to lay out.", "" } end
  local heading, first = self.files[self.room].path, self.unplaced[1]
  if first then heading = ("%s    %d with no place, such as %s"):format(heading, #self.unplaced, first.label) end
  if self.addition then return { heading, "Click to place " .. self.addition.label .. ". Escape cancels." } end
  local grip = self.selected or hovered and { shape = hovered }
  if not grip then return { heading, "Each change is saved as you let go." } end
  local points = self.drag and self.drag.points or grip.shape.points
  local point = points[grip.shape.kind == "polygon" and grip.corner or 1] or points[1]
  local text = ("%s    %g, %g"):format(grip.shape.id, point[1], point[2])
  if grip.shape.kind == "rect" then
    text = ("%s    %g by %g"):format(text, points[2][1] - point[1], points[2][2] - point[2])
  end
  return { heading, text }
end

---@param view tw.View
function Overlay:draw(view)
  local is_due = not self.drag and love.timer.getTime() - self.looked_at >= SECONDS_BETWEEN_LOOKS
  if is_due or view.room ~= self.room then self:refresh() end
  self.game_camera = view.camera and view.camera.x or 0
  local shown, is_pointing = self:shown(), not self.drag and self.pointer[2] >= 0 and self.pointer[2] <= drawing.HEIGHT
  local grip = is_pointing and self:choose(grips.at(shown, self:pointed())) or nil
  drawing.draw({
    shapes = shown,
    selected = self.selected,
    hovered = grip and grip.shape,
    dragged = self.drag and self.drag.points,
    hidden = self.hidden,
    camera = self:left(),
    width = self:width(),
    status = self:status(grip and grip.shape),
  }, self.options.label)
end

return Overlay
