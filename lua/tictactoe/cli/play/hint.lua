-- The move to suggest: the solver's where it answers quickly, the strongest level's elsewhere.
local ttt = require "tictactoe"

local hint = {}

local SOLVER_SECONDS = 0.5

---Higher for a faster win or a slower loss.
---@param value { result: string, plies: integer? }
---@param side string
---@return number
local function worth(value, side)
  if value.result == "draw" then return 0 end
  return (value.result == side and 1 or -1) / value.plies
end

---@param value { result: string, plies: integer? }
---@param side string
---@return string
local function outlook(value, side)
  if value.result == "draw" then
    return "keeps the draw"
  elseif value.result ~= side then
    return "holds out longest"
  end
  local moves = (value.plies + 1) // 2
  return value.plies == 1 and "wins"
    or ("wins in %d move%s"):format(moves, moves == 1 and "" or "s")
end

---@param game tictactoe.Game
---@return integer cell
---@return string? outlook what the move achieves, where that is certain
function hint.find(game)
  local side = game:turn() --[[@as string]]
  local best = ttt.bot "hard"(game:clone())
  local values = ttt.analyse(game, { time = SOLVER_SECONDS })
  if not values then return best end
  for _, cell in ipairs(game:moves()) do
    best = worth(values[cell], side) > worth(values[best], side) and cell or best
  end
  return best, outlook(values[best], side)
end

return hint
