-- Plain minimax: every move of every position, with no pruning.
local minimax = {}

-- Higher is better for `side`: a quick win, then a slow one, a draw, a slow loss, a quick one.
function minimax.merit(value, side)
  if value.result == "draw" then return 0 end
  return (value.result == side and 1 or -1) * (2000 - value.plies)
end

local value_of

-- As ttt.analyse. `known` may be kept between calls under the same rules.
function minimax.analyse(game, known)
  local values = {}
  for _, cell in ipairs(game:moves()) do
    game:play(cell)
    local after = value_of(game, known)
    game:undo()
    values[cell] = { result = after.result, plies = after.plies and after.plies + 1 }
  end
  return values
end

function value_of(game, known)
  local result, side = game:result(), game:turn()
  if result then return { result = result, plies = result ~= "draw" and 0 or nil } end
  local key = game:key()
  if not known[key] then
    local best
    for _, value in pairs(minimax.analyse(game, known)) do
      if not best or minimax.merit(value, side) > minimax.merit(best, side) then best = value end
    end
    known[key] = best
  end
  return known[key]
end

minimax.value = value_of

return minimax
