-- Tournaments in one process. Argument, optional: the path of a plain Lua game to compare with,
-- which prints its games a second.
local measure = require "bench.measure"
local ttt = require "tictactoe"

local plain_lua = arg[1]

---@param players table
---@param games integer
---@param rules? string
---@return number games a second
local function rate(players, games, rules)
  return measure.rate(function()
    return ttt.tournament({ players = players, games = games, rules = rules, jobs = 1 }).games
  end, 2)
end

local function random_bot(game)
  local moves = game:moves()
  return moves[math.random(#moves)]
end

local built_in = rate({ "classic", "random" }, 1000000)
local figure = measure.short(built_in) .. " games/s"
measure.row("classic against random, 3x3", figure, "2M games/s", built_in >= 2e6)

local functions, plain = rate({ random_bot, random_bot }, 100000), 0
for _ = 1, plain_lua and 10 or 0 do
  local printed = measure.output(measure.quote(arg[-1]) .. " " .. measure.quote(plain_lua))
  plain = math.max(plain, tonumber(printed:match "%d+"))
end
figure = measure.short(functions) .. " games/s"
if plain_lua then
  figure = ("%s, %.2fx plain Lua (%s)"):format(figure, functions / plain, measure.short(plain))
  measure.row("two random Lua functions, 3x3", figure, "1.5x", functions >= 1.5 * plain)
else
  measure.row("two random Lua functions, 3x3", figure)
end

for _, rules in ipairs { "connect4", "gomoku" } do
  figure = measure.short(rate({ "classic", "random" }, 5000, rules)) .. " games/s"
  measure.row("classic against random, " .. rules, figure)
end
