-- Exhaustive walks over small games.
local explore = {}

-- Calls visit(game) once for each position reachable from this one, within `depth` moves if given.
function explore.positions(game, visit, depth)
  local seen = {}
  local function walk(left)
    local key = game:key()
    if seen[key] then return end
    seen[key] = true
    visit(game)
    for _, cell in ipairs(left > 0 and game:moves() or {}) do
      game:play(cell)
      walk(left - 1)
      game:undo()
    end
  end
  walk(depth or math.huge)
end

-- Calls finish(game) at the end of each game. choose(game) gives the moves to try; default all.
function explore.games(game, finish, choose)
  for _, cell in ipairs(choose and choose(game) or game:moves()) do
    if game:play(cell) then
      finish(game)
    else
      explore.games(game, finish, choose)
    end
    game:undo()
  end
end

return explore
