-- A bot to start from: win if you can, block if you must, else take a cell on many lines.
-- Try it:  tictactoe tournament starter.lua random classic

---@param game tictactoe.Game your own copy: play and undo on it freely
---@param context tictactoe.Context
---@return integer cell
return function(game, context)
  local opponent = context.side == "X" and "O" or "X"
  local urgent = game:threats(context.side)[1] or game:threats(opponent)[1]
  if urgent then return urgent end

  local best, best_score = 0, -1
  for _, cell in ipairs(game:moves()) do
    local score = #game.rules:lines(cell) + math.random() -- the fraction breaks ties
    if score > best_score then
      best, best_score = cell, score
    end
  end
  return best
end
