function love.conf(settings)
  settings.identity = "talewick-ports"
  -- love.js needs audio, and a window to run at all.
  local is_native = rawget(_G, "jit") ~= nil
  for _, name in ipairs(is_native and { "audio", "sound", "window", "graphics", "joystick" } or {}) do
    settings.modules[name] = false
  end
end
