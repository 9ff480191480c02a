function love.conf(settings)
  settings.identity, settings.version = "talewick-harbour", "11.4"
  settings.window.title = "The harbour"
  -- love.js, which has no LuaJIT, crashes without audio.
  settings.modules.audio = not jit
end
