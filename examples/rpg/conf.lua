function love.conf(settings)
  settings.identity, settings.version = "talewick-rpg", "11.4"
  settings.window.title = "The north gate"
  -- love.js, which has no LuaJIT, crashes without audio.
  settings.modules.audio = not jit
end
