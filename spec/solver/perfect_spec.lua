local generate = require "spec.support.generate"
local minimax = require "spec.support.minimax"
local ttt = require "tictactoe"

describe("perfect", function()
  it("plays the fastest win and the slowest loss", function()
    local bot = ttt.bot "perfect:seed=1"
    for seed = 1, 80 do
      local random, known = generate.random(seed), {}
      local game = generate.game(random, generate.rules(random, 8), random(0, 3))
      local cell, report = bot(game)
      local value = minimax.value(game, known)
      assert.same(value, minimax.analyse(game, known)[cell], game:save())
      assert.same(value, { result = report.result, plies = report.plies })
    end
  end)

  it("varies among equal moves by seed, and only among those", function()
    local game, seen = ttt.parse "X../.O./..X", {}
    for seed = 1, 40 do
      local cell = ttt.bot("perfect", { seed = seed })(game)
      assert.equal(cell, (ttt.bot("perfect", { seed = seed })(game)))
      seen[cell] = true
    end
    assert.same({ [2] = true, [4] = true, [6] = true, [8] = true }, seen)
  end)

  it("says so when a board is beyond its budget", function()
    local game = ttt.new "gomoku"
    assert.error_matches(function()
      ttt.bot "perfect:nodes=5000"(game)
    end, "perfect cannot solve gomoku with 0 marks within 5000 nodes")
    assert.error_matches(function()
      ttt.bot "perfect"(game, { time = 0.01 })
    end, "perfect cannot solve gomoku with 0 marks within [%d.]+ s")
  end)
end)
