local ttt = require "tictactoe"

local function points(stronger, weaker, rules, games)
  local total = 0
  for seed = 1, games do
    local side = seed % 2 == 0 and "X" or "O"
    local x, o = side == "X" and stronger or weaker, side == "X" and weaker or stronger
    local result = ttt.play(x, o, { rules = rules, seed = seed }).result
    total = total + (result == side and 1 or result == "draw" and 0.5 or 0)
  end
  return total / games
end

-- How often, over many seeds, the bot plays one of the cells named.
local function share(spec, game, names)
  local bot, hits = ttt.bot(spec), 0
  for seed = 1, 400 do
    if names:find(game.rules:name((bot(game, { seed = seed }))), 1, true) then hits = hits + 1 end
  end
  return hits / 400
end

describe("each level beats the one below", function()
  local ladder = { "random", "easy", "medium", "hard:nodes=10000" }
  for rules, games in pairs { tictactoe = 600, connect4 = 16, gomoku = 8 } do
    it("at " .. rules, function()
      for i = 2, #ladder do
        local score = points(ttt.bot(ladder[i]), ttt.bot(ladder[i - 1]), rules, games)
        assert.is_true(score > 0.51, ("%s scored %.2f"):format(ladder[i], score))
      end
    end)
  end
end)

describe("easy", function()
  it("always completes its own line", function()
    assert.equal(1, share("search:skill=0", ttt.parse "XX./OO./...", "c1"))
  end)

  it("misses a diagonal more often than a row, but blocks most of both", function()
    local row = share("easy", ttt.replay("e8 d8 f8 a1 g8 o1 h8", "gomoku"), "i8")
    local diagonal = share("easy", ttt.replay("e5 d4 f6 a9 g7 o1 h8", "gomoku"), "i9")
    assert.is_true(0.7 < diagonal and diagonal < row and row < 1, diagonal .. " " .. row)
  end)

  it("falls for a fork that medium mostly sees", function()
    local game, sides = ttt.parse "X../.O./..X", "b1 a2 c2 b3"
    assert.is_true(share("easy", game, sides) < 0.7)
    assert.is_true(share("medium", game, sides) > 0.7)
  end)

  it("stays near the play", function()
    local bot, game = ttt.bot "easy", ttt.replay("h8 i9 i7 g9 h9", "gomoku")
    for seed = 1, 200 do
      local column, row = game.rules:coords((bot(game, { seed = seed })))
      assert.is_true(math.abs(column - 8) <= 5 and math.abs(row - 8) <= 5)
    end
  end)
end)
