function love.conf(settings)
  settings.window.width, settings.window.height = 560, 660
  settings.window.minwidth, settings.window.minheight = 420, 480
  settings.window.resizable = true
  settings.modules.audio, settings.modules.sound = false, false
end
