-- Hands a file to one of LÖVE's decoders. Under love.js, `pcall` cannot catch the fault of a decoder, so a file of the
-- wrong kind must never reach one.

local SIGNATURE_BYTES = 16384

-- Those of Vorbis and WAV take only one or two channels, and WAV's only samples that are not compressed.
local VORBIS = { "^OggS.-\1vorbis....[\1\2]" }
local PICTURE = { "^\137PNG.*IEND", "^\255\216.*\255\217" }
local FONT = { "^%z\1%z%z", "^OTTO", "^true", "^ttcf", "^wOF" }

-- For each kind and extension, the patterns of which such a file must match one. A picture is read whole, to see that
-- it has its end. An extension that is not listed is left to the decoder, unless the kind is closed.
local KINDS = {
  sound = {
    rule = "it must be mono or stereo Ogg Vorbis, MP3, WAV or FLAC, and named so",
    bytes = SIGNATURE_BYTES,
    is_closed = true,
    signatures = {
      ogg = VORBIS,
      oga = VORBIS,
      mp3 = { "^ID3", "^%z*\255[\224-\255]", "^RIFF....WAVE" },
      wav = { "^RIFF....WAVE.-fmt ....[\1\3\254].[\1\2]" },
      flac = { "^fLaC", "^ID3" },
    },
  },
  picture = { rule = "it must be a whole PNG or JPEG", signatures = { png = PICTURE, jpg = PICTURE, jpeg = PICTURE } },
  font = { rule = "it must be TrueType or OpenType", bytes = 4, signatures = { ttf = FONT, otf = FONT } },
}

---@param kind table
---@param path string
---@return boolean
local function has_signature(kind, path)
  local signatures = kind.signatures[path:lower():match "%.(%w+)$"]
  if not signatures then return not kind.is_closed end
  local start = love.filesystem.read(path, kind.bytes) or ""
  for _, signature in ipairs(signatures) do
    if start:find(signature) then return true end
  end
  return false
end

---@generic T
---@param kind tw.love.AssetKind
---@param path string
---@param decode fun(path: string, setting: any): T
---@param setting any
---@return T? decoded
---@return string? cause why there is nothing
return function(kind, path, decode, setting)
  if not has_signature(KINDS[kind], path) then return nil, KINDS[kind].rule end
  local is_decoded, result = pcall(decode, path, setting)
  if is_decoded then return result end
  return nil, (tostring(result):gsub("^%S+%.lua:%d+: ", ""):match "[^\n]*")
end
