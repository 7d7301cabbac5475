-- Every game that a bot can be made to play, from its move in each position.
local ttt = require "tictactoe"

local games = {}

---@class tictactoe.EveryGame
---@field wins integer
---@field draws integer
---@field losses integer
---@field shortest_loss? integer[] its moves; it ends early if the bot forfeits

---@param a integer[]?
---@param cell integer
---@param rest integer[]?
---@return integer[]?
local function shorter(a, cell, rest)
  if not rest or (a and #a <= #rest + 1) then return a end
  return { cell, table.unpack(rest) }
end

---@param rules tictactoe.Rules
---@param side tictactoe.Side the bot's
---@param move_in fun(game: tictactoe.Game): integer? asked once a position; nil is a forfeit
---@return tictactoe.EveryGame
function games.as(rules, side, move_in)
  local game, known = ttt.new(rules), {}
  local LOST = { wins = 0, draws = 0, losses = 1, shortest_loss = {} }
  local ENDS =
    { [side] = { wins = 1, draws = 0, losses = 0 }, draw = { wins = 0, draws = 1, losses = 0 } }

  local function from_here()
    if game:result() then return ENDS[game:result()] or LOST end
    local key = game:key()
    if known[key] then return known[key] end
    local cells = game:turn() == side and { move_in(game) } or game:moves()
    local total = cells[1] and { wins = 0, draws = 0, losses = 0 } or LOST
    for _, cell in ipairs(cells) do
      game:play(cell)
      local after = from_here()
      game:undo()
      total.wins, total.draws = total.wins + after.wins, total.draws + after.draws
      total.losses = total.losses + after.losses
      total.shortest_loss = shorter(total.shortest_loss, cell, after.shortest_loss)
    end
    known[key] = total
    return total
  end

  return from_here()
end

return games
