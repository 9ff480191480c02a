function love.conf(settings)
  -- The identity names the folder of the players' saves, so keep it once the game is out.
  settings.identity = "@IDENTITY@"
  settings.version = "11.4"
  settings.window.title = "@TITLE@"
  settings.window.width, settings.window.height = 960, 750
  settings.window.minwidth, settings.window.minheight = 320, 250
  settings.window.resizable = true
  settings.modules.joystick, settings.modules.physics = false, false
end
