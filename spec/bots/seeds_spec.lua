local ttt = require "tictactoe"

local function moves(x, o, options)
  return table.concat(ttt.play(x, o, options).moves, " ")
end

describe("a built-in bot's randomness", function()
  it("is uniform", function()
    local counts, game, bot = {}, ttt.replay { 5 }, ttt.bot "random:seed=1"
    for seed = 1, 8000 do
      for _, cell in ipairs { bot(game), bot(game, { seed = seed }) } do
        counts[cell] = (counts[cell] or 0) + 1
      end
    end
    for _, cell in ipairs(game:moves()) do
      assert.near(2000, counts[cell], 180)
    end
  end)

  it("follows from the game's seed, the bot's seed, or both", function()
    local gomoku, seeded = { rules = "gomoku" }, { rules = "gomoku", seed = 1 }
    assert.equal(moves("random", "random", seeded), moves("random", "random", seeded))
    assert.equal(
      moves("random:seed=1", "random:seed=2", gomoku),
      moves("random:seed=1", "random:seed=2", gomoku)
    )
    assert.are_not.equal(
      moves("random:seed=0", "random", seeded),
      moves("random", "random", seeded)
    )
    assert.are_not.equal(moves("random", "random", gomoku), moves("random", "random", gomoku))
  end)

  it("leaves math.random alone", function()
    math.randomseed(1)
    local expected = math.random()
    math.randomseed(1)
    ttt.play("random", "lines")
    assert.equal(expected, math.random())
  end)
end)
