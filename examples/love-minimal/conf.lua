function love.conf(settings)
  settings.identity, settings.version = "talewick-harbour", "11.4"
  settings.window.title = "The harbour"
  settings.modules.audio = false
end
