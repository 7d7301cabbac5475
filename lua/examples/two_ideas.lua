-- The library's two ideas, written out with sets.   lua two_ideas.lua [MOVES] [RULES]
local ttt = require "tictactoe"

local game = assert(ttt.replay(arg[1] or "5 1 9 3", arg[2]))
local side = assert(game:turn(), "the game is over")
local mine, theirs = game:marks(side), game:marks(side == "X" and "O" or "X")

---A win is a subset: some line through the move lies within the mover's marks.
---@param cell integer
---@return boolean
local function wins(cell)
  for _, line in ipairs(game.rules:lines(cell)) do
    if line <= mine + ttt.set { cell } then return true end
  end
  return false
end

---A move is worth what its lines are worth.
---@param line tictactoe.Set
---@return integer
local function worth(line)
  local own, other = #(line * mine), #(line * theirs)
  return (own + other == 0 and 1 or 0)
    + (own == #line - 1 and 70 or own * 2)
    + (other == #line - 1 and 15 or other * 3)
end

print(game)
print(side .. " to move")
for _, cell in ipairs(game:moves()) do
  local score = 0
  print(("cell %d"):format(cell))
  for _, line in ipairs(game.rules:lines(cell)) do
    print(("  %s adds %d"):format(tostring(line), worth(line)))
    score = score + worth(line)
  end
  print(("  score %d%s"):format(score, wins(cell) and ", and it completes a line" or ""))
end
