-- The value of each position of some games, as far back as the solver can tell quickly.
local ttt = require "tictactoe"

local blunders = {}

local DEFAULT_SECONDS = 2
-- Every game gets the cheap look before any gets a longer one.
local NODE_BUDGETS = { 300, 3000, 30000, 300000 }

---@class tictactoe.Review
---@field values string[] the result under perfect play, from the last position backwards
---@field better table<integer, integer[]> for each blunder's number, moves that kept the value

---@class tictactoe.Reviewer
---@field solver any
---@field nodes integer
---@field deadline number
---@field values table<string, string|false> by key; false when past this budget
---@field keeping table<string, integer[]>

---@param reviewer tictactoe.Reviewer
---@param game tictactoe.Game
---@return string|false
local function value_of(reviewer, game)
  local key = game:key()
  local seconds = reviewer.values[key] == nil and reviewer.deadline - os.clock() or 0
  if seconds > 0 then
    local limits = { weak = true, nodes = reviewer.nodes, time = seconds }
    reviewer.values[key] = game:result() or reviewer.solver:solve(game, limits) or false
  end
  return reviewer.values[key] or false
end

---The moves known to keep the position's value.
---@param reviewer tictactoe.Reviewer
---@param game tictactoe.Game
---@param value string
---@return integer[]
local function keeping_moves(reviewer, game, value)
  local key = game:key()
  if not reviewer.keeping[key] then
    local cells = {}
    for _, cell in ipairs(game:moves()) do
      game:play(cell)
      cells[#cells + 1] = value_of(reviewer, game) == value and cell or nil
      game:undo()
    end
    reviewer.keeping[key] = cells
  end
  return reviewer.keeping[key]
end

---Goes on backwards from where the last pass stopped.
---@param reviewer tictactoe.Reviewer
---@param game tictactoe.Game the last position not yet valued; moves are taken back from it
---@param review tictactoe.Review
---@param length integer moves in the whole game
local function extend(reviewer, game, review, length)
  local values = review.values
  while #values <= length do
    local value = value_of(reviewer, game)
    if not value then return end
    if #values > 0 and value ~= values[#values] then
      review.better[game:ply() + 1] = keeping_moves(reviewer, game, value)
    end
    values[#values + 1] = value
    game:undo()
  end
end

---@param games tictactoe.Game[] their moves are taken back
---@param seconds? number for all of them
---@return tictactoe.Review[]
function blunders.review(games, seconds)
  local reviews, lengths = {}, {}
  for i, game in ipairs(games) do
    reviews[i], lengths[i] = { values = {}, better = {} }, game:ply()
  end
  local solver, deadline = ttt.solver {}, os.clock() + (seconds or DEFAULT_SECONDS)
  for _, nodes in ipairs(NODE_BUDGETS) do
    local reviewer =
      { solver = solver, nodes = nodes, deadline = deadline, values = {}, keeping = {} }
    for i, game in ipairs(games) do
      extend(reviewer, game, reviews[i], lengths[i])
    end
  end
  return reviews
end

return blunders
