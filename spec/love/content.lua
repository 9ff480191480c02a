-- Small games for the specs of the layer.
local content = {}

content.YARN = [[
title: Start
---
Ada: One. #line:one
Ada: Two. #line:two
-> Left
    Ada: Went left.
-> Right
    Ada: Went right.
===
]]

function content.story(text) return { ["game/story.yarn"] = text or content.YARN } end

-- An adventure of one room, whose opening is these commands.
function content.adventure(intro, more)
  return {
    ["game/game.yaml"] = ([[
id: spec
hero: ada
characters: { ada: { name: Ada } }
verbs: [{ id: look, label: Look }]
items: { coin: { name: coin } }
rooms: [{ id: hall, name: Hall, hotspots: { rug: { name: rug } }, on: [{ verb: look, a: rug, do: [{ gain: coin }] }] }]
start: { room: hall, intro: %s }
%s]]):format(intro, more or ""),
    ["game/layout/hall.json"] = '{ "entries": { "default": [0, 300] } }',
  }
end

return content
