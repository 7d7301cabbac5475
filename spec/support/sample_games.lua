-- Prints seeded games of every built-in bot. CI compares the output across Luas, compilers, vector
-- levels and processors.
local ttt = require "tictactoe"

local BOTS =
  { "random", "classic:own=0.1,other=0.3", "lines", "mcts:nodes=200", "search:nodes=500", "easy" }

for _, rules in ipairs { "tictactoe", "misere", "connect4", "qubic", "gomoku-exact", "19,19,6" } do
  for i, x in ipairs(BOTS) do
    for seed = 1, 2 do
      local o = BOTS[(i + seed) % #BOTS + 1]
      print(rules, x, o, table.concat(ttt.play(x, o, { rules = rules, seed = seed }).moves, " "))
    end
  end
  local totals = ttt.playouts(ttt.new(rules), 5000, { seed = 2 ^ 53 - 1 })
  print(rules, totals.X, totals.O, ttt.new(rules):key())
end
for seed = 1, 5 do
  print(table.concat(ttt.play("perfect", "perfect", { rules = "4,4,4", seed = seed }).moves, " "))
end
