-- Runs the LÖVE example with a scripted player, and prints what it saw.
local love = _G.love

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

package.path = "lua/examples/love/?.lua;" .. package.path
dofile "lua/examples/love/main.lua"

local frame = coroutine.yield

local function status()
  return love.window.getTitle():match ": (.*)"
end

local function press(key, times)
  for _ = 1, times or 1 do
    love.keypressed(key)
  end
  frame()
end

local function click(x, y)
  love.mousepressed(x * love.graphics.getWidth(), y * love.graphics.getHeight(), 1)
  frame()
end

-- From now on the opponent thinks for longer than any spec would wait.
local function slow_the_opponent()
  local ttt = require "tictactoe"
  local think = ttt.think
  function ttt.think(spec, game)
    return think(spec, game, { nodes = 1e15 })
  end
end

local script = coroutine.wrap(function()
  press("right", 5)
  for cell = 0, 8 do
    click(0.3 + cell % 3 * 0.2, 0.15 + math.floor(cell / 3) * 0.27)
    while status() == "Thinking" do
      frame()
    end
  end
  print(love.window.getTitle())
  press "u"
  print(love.window.getTitle())
  press("tab", 2)
  print(love.window.getTitle())
  slow_the_opponent()
  click(0.5, 0.4)
  for _ = 1, 20 do
    frame()
  end
  print(love.window.getTitle())
  love.event.quit()
  while true do
    frame()
  end
end)

local draw = love.draw
function love.draw()
  draw()
  script()
end
