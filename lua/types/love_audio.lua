---@meta _
-- luacheck: globals love
-- The part of LÖVE's sound that talewick.love uses. A game may turn either module off.
love.audio, love.sound = {}, {}

---@class love.Decoder
---@field getDuration fun(self: self): number

---@class love.SoundData
---@field getDuration fun(self: self): number

---@class love.Source
---@field clone fun(self: self): love.Source
---@field isPlaying fun(self: self): boolean
---@field pause fun(self: self)
---@field play fun(self: self): boolean
---@field release fun(self: self): boolean
---@field setLooping fun(self: self, loops: boolean)
---@field setVolume fun(self: self, volume: number)
---@field stop fun(self: self)

---@param path string
---@return love.Decoder
function love.sound.newDecoder(path) end

---@param path string
---@return love.SoundData
function love.sound.newSoundData(path) end

---@param decoder love.Decoder
---@param kind "static"|"stream"
---@return love.Source
function love.audio.newSource(decoder, kind) end
