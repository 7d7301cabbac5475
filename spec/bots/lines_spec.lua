local explore = require "spec.support.explore"
local generate = require "spec.support.generate"
local ttt = require "tictactoe"

local lines = ttt.bot "lines"

-- Every move that the bot makes here under some seed.
local function choices(game, bot)
  local cells = ttt.set()
  for seed = 1, 60 do
    cells = cells + ttt.set { (bot or lines)(game, { seed = seed }) }
  end
  return cells:cells()
end

describe("lines", function()
  it("never loses 3×3, however its ties fall", function()
    for side, other in pairs { X = "O", O = "X" } do
      explore.games(ttt.new(), function(game)
        assert(game:result() ~= other, game:save())
      end, function(game)
        return game:turn() == side and choices(game)
      end)
    end
  end)

  it("wins, blocks, forks and avoids forks, in that order", function()
    assert.same({ 7, 9 }, choices(ttt.parse "XOX/OXO/..."))
    assert.same({ 6 }, choices(ttt.parse "OOX/X../OXX"))
    assert.is_true(ttt.set(choices(ttt.parse "XO./.X./..O")) <= ttt.set { 4, 7 })
    assert.same({ 2, 4, 6, 8 }, choices(ttt.parse "X../.O./..X"))
  end)

  it("stops an open three in gomoku", function()
    local game = ttt.replay("h8 a1 i8 o1 j8", "gomoku")
    assert.same({ game.rules:cell "g8", game.rules:cell "k8" }, choices(game))
  end)

  it("does not play beneath the opponent's win", function()
    local game = ttt.replay("1 1 3 2 7 2 7 3", "connect4")
    assert.is_false(ttt.set(choices(game)):has(game:landing(4)))
  end)

  it("completes no line in misère while it has another move", function()
    explore.positions(ttt.new "misere", function(game)
      local losing = game:turn() and ttt.set(game:threats(game:turn()))
      if losing and #losing < #game:moves() then
        assert(not losing:has(lines(game)), game:save())
      end
    end)
  end)

  it("outscores classic and random on larger boards", function()
    for _, rules in ipairs { "connect4", "gomoku", "qubic", "19,19,6", "5,5,4,misere" } do
      for _, rival in ipairs { "classic", "random" } do
        local lead = 0
        for seed = 1, 20 do
          local first = seed % 2 == 0
          local result = ttt.play(
            first and lines or rival,
            first and rival or lines,
            { rules = rules, seed = seed }
          ).result
          lead = lead + (result == "draw" and 0 or (result == "X") == first and 1 or -1)
        end
        assert.is_true(lead >= 5, ("%s against %s: %d"):format(rules, rival, lead))
      end
    end
  end)

  it("plays legal moves under any rules", function()
    for seed = 1, 200 do
      local rules = generate.rules(generate.random(seed), 150)
      assert.is_nil(
        ttt.play(lines, "classic", { rules = rules, seed = seed, forfeit = true }).message
      )
    end
  end)
end)
