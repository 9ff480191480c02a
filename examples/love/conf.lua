function love.conf(settings)
  settings.identity, settings.version = "talewick-lighthouse", "11.4"
  settings.window.title = "A Light for the Marigold"
  settings.window.width, settings.window.height = 960, 750
  settings.window.minwidth, settings.window.minheight = 480, 375
  settings.window.resizable, settings.window.msaa = true, 4
  settings.modules.joystick, settings.modules.physics = false, false
end
