---@meta _
-- luacheck: globals love
-- The part of LÖVE's drawing and input that the stock player uses.

---@class love.Font
---@field getHeight fun(self: self): number
---@field getWidth fun(self: self, text: string): number
---@field getWrap fun(self: self, text: string, limit: number): number, string[]
---@field hasGlyphs fun(self: self, text: string): boolean

---@class love.Image
---@field release fun(self: self)
---@field setFilter fun(self: self, filter: "linear"|"nearest")

---@class love.ImageData
---@field getDimensions fun(self: self): integer, integer
---@field getHeight fun(self: self): integer
---@field getPixel fun(self: self, x: integer, y: integer): number, number, number, number
---@field getWidth fun(self: self): integer
---@field mapPixel fun(self: self, color_at: fun(x: integer, y: integer): number, number, number, number)
---@field release fun(self: self)

---@class love.Quad
---@field setViewport fun(self: self, x: number, y: number, width: number, height: number)

---@class love.Shader

---@class love.Graphics
---@field arc fun(mode: "fill"|"line", kind: "open", x: number, y: number, radius: number, from: number, to: number)
---@field circle fun(mode: "fill"|"line", x: number, y: number, radius: number, segments: integer?)
---@field clear fun(color: number[])
---@field draw fun(image: love.Image, ...: number|love.Quad)
---@field getFont fun(): love.Font
---@field getHeight fun(): number
---@field getSupported fun(): table<string, boolean>
---@field getWidth fun(): number
---@field intersectScissor fun(x: number, y: number, width: number, height: number)
---@field line fun(...: number|number[])
---@field newFont fun(...: string|number): love.Font
---@field newImage fun(pixels: love.ImageData, settings: table?): love.Image
---@field newQuad fun(...: number): love.Quad
---@field newShader fun(code: string): love.Shader
---@field origin fun()
---@field polygon fun(mode: "fill"|"line", ...: number|number[])
---@field pop fun()
---@field present fun()
---@field print fun(text: string, font: love.Font, ...: number)
---@field printf fun(text: string, font: love.Font, x: number, y: number, limit: number, align: string)
---@field push fun(what: "all"?)
---@field rectangle fun(mode: "fill"|"line", x: number, y: number, width: number, height: number, ...: number?)
---@field scale fun(factor: number)
---@field setBlendMode fun(mode: string, alpha: string?)
---@field setColor fun(...: number|number[])
---@field setLineWidth fun(width: number)
---@field setShader fun(shader: love.Shader?)
---@field setStencilTest fun(test: string?, value: integer?)
---@field stencil fun(draw: function, action: string)
---@field translate fun(x: number, y: number)
love.graphics = {}

---@type { newImageData: fun(path_or_width: string|integer, height: integer?): love.ImageData }
love.image = {}

---@type { getTitle: (fun(): string), setTitle: fun(title: string), setFullscreen: fun(is_full: boolean) }
love.window = {}

---@type { isDown: (fun(...: string): boolean), setTextInput: fun(is_on: boolean) }
love.keyboard = {}

---@type { getTime: (fun(): number), sleep: fun(seconds: number) }
love.timer = {}

---@type { quit: fun(), pump: fun(), poll: fun(): (fun(): string?) }
love.event = {}
