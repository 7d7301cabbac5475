-- A bot that learns across games. A function keeps its upvalues, and on_game comes before its next
-- game, so it can remember how each position turned out for it.
--   lua learner.lua [OPPONENT]
local ttt = require "tictactoe"

local GAMES, LESSONS = 500, 8
local LEARNING_RATE, CURIOSITY = 0.3, 0.05

local values = {} -- by position: the points it expects after leaving it to the opponent
local visited = {} -- the positions it left in this game

---@param game tictactoe.Game
---@return integer
local function learner(game)
  local best, best_key, best_value = 0, "", -1
  local exploring = math.random() < CURIOSITY
  for _, cell in ipairs(game:moves()) do
    game:play(cell)
    local key = game:canonical()
    game:undo()
    local value = exploring and math.random() or (values[key] or 0.5) + math.random() / 1000
    if value > best_value then
      best, best_key, best_value = cell, key, value
    end
  end
  visited[#visited + 1] = best_key
  return best
end

---Pulls each position's value toward that of the next, and the last one's toward the result.
---@param record tictactoe.GameRecord
local function learn(record)
  local target = record.result == "draw" and 0.5 or record[record.result] == "learner" and 1 or 0
  for i = #visited, 1, -1 do
    local value = values[visited[i]] or 0.5
    target = value + LEARNING_RATE * (target - value)
    values[visited[i]], visited[i] = target, nil
  end
end

for lesson = 1, LESSONS do
  local players = { { name = "learner", bot = learner }, arg[1] or "random" }
  local result = ttt.tournament { players = players, games = GAMES, seed = lesson, on_game = learn }
  print(("after %4d games: %.1f%%"):format(lesson * GAMES, 100 * result.players.learner.score))
end
