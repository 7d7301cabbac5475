-- Playouts, and the cost of a move from Lua.   bench/core.lua [YARDSTICK]
-- YARDSTICK is a program that prints "<rules> <games a second>" for loops written for one board.
local measure = require "bench.measure"
local ttt = require "tictactoe"

local yardstick = {}
for rules, rate in (arg[1] and measure.output(measure.quote(arg[1])) or ""):gmatch "(%w+) (%d+)" do
  yardstick[rules] = tonumber(rate)
end

for _, rules in ipairs { "tictactoe", "connect4", "gomoku" } do
  local game = ttt.new(rules)
  local rate = measure.rate(function()
    local totals = ttt.playouts(game, 100000)
    return totals.X + totals.O + totals.draw
  end)
  local figure, ratio =
    measure.short(rate) .. " games/s", yardstick[rules] and rate / yardstick[rules]
  if ratio then
    figure = ("%s, %.2fx of %s"):format(figure, ratio, measure.short(yardstick[rules]))
  end
  measure.row("playouts, " .. rules, figure, "0.5x the yardstick", ratio and ratio >= 0.5)
end

local CALLS = 100000
local empty = require "empty_method"
local empty_rate = measure.rate(function()
  for cell = 1, CALLS do
    empty:nothing(cell)
    empty:nothing()
  end
  return 2 * CALLS
end)

for _, rules in ipairs { "tictactoe", "connect4", "gomoku" } do
  local moves = ttt.play("lines", "lines", { rules = rules, seed = 1 }).moves
  local half = math.floor(#moves / 2)
  local game, cell = ttt.new(rules), moves[half + 1]
  for i = 1, half do
    game:play(moves[i])
  end
  local rate = measure.rate(function()
    for _ = 1, CALLS do
      game:play(cell)
      game:undo()
    end
    return 2 * CALLS
  end)
  local ratio = empty_rate / rate
  local figure = ("%.1f ns a call, %.2fx of %.1f ns"):format(1e9 / rate, ratio, 1e9 / empty_rate)
  measure.row("play and undo, " .. rules, figure, "1.3x an empty method", ratio <= 1.3)
end
