-- The positions that a bot is graded on. They never depend on the bot.
local core = require "tictactoe.core"
local ttt = require "tictactoe"

local positions = {}

---What a sampled position may cost to solve.
positions.SAMPLE_NODES = 100000

local RANDOM_MOVE_ONE_IN = 4
local BARREN_GAMES = 100 -- in a row, after which there is no more to find

---@class tictactoe.Question
---@field game tictactoe.Game
---@field result tictactoe.Result under perfect play

---Every unfinished position, or nil if there are more than `most`.
---@param rules tictactoe.Rules
---@param most integer
---@param solver tictactoe.Solver
---@return tictactoe.Question[]?
function positions.every(rules, most, solver)
  local games, seen = { ttt.new(rules) }, {}
  for _, game in ipairs(games) do
    for _, cell in ipairs(game:moves()) do
      local key = not game:play(cell) and game:key()
      if key and not seen[key] then
        seen[key], games[#games + 1] = true, game:clone()
      end
      game:undo()
    end
    if #games > most then return nil end
  end
  local questions = {}
  for i, game in ipairs(games) do
    questions[i] = { game = game, result = solver:solve(game, { weak = true }) }
  end
  return questions
end

---A finished game of sensible moves with random ones among them.
---@param rules tictactoe.Rules
---@param seed integer
---@return tictactoe.Game
local function play_loosely(rules, seed)
  local game = ttt.new(rules)
  local sensible, random = ttt.bot("lines", { seed = seed }), ttt.bot("random", { seed = seed })
  repeat
    local by_chance = game:ply() < 2 or core.mix(seed, game:ply()) % RANDOM_MOVE_ONE_IN == 0
  until game:play((by_chance and random or sensible)(game))
  return game
end

---Goes back from the end of each game for as long as the solver keeps up. Lost positions are left
---out, since no move there is a mistake.
---@param rules tictactoe.Rules
---@param count integer
---@param seed integer
---@param solver tictactoe.Solver
---@param on_found fun(count: integer)
---@return tictactoe.Question[] # fewer than `count` if no more could be found
function positions.sample(rules, count, seed, solver, on_found)
  local questions, seen, number, last_fruitful = {}, {}, 0, 0
  local limits = { weak = true, nodes = positions.SAMPLE_NODES }
  while #questions < count and number - last_fruitful < BARREN_GAMES do
    number = number + 1
    local game = play_loosely(rules, core.mix(seed, number))
    while #questions < count and game:undo() do
      local result, key = solver:solve(game, limits), game:key()
      if not result then break end
      if not seen[key] and (result == "draw" or result == game:turn()) then
        questions[#questions + 1] = { game = game:clone(), result = result }
        seen[key], last_fruitful = true, number
      end
    end
    on_found(#questions)
  end
  return questions
end

return positions
