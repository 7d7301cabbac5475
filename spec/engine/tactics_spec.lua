local explore = require "spec.support.explore"
local ttt = require "tictactoe"

local TACTICS = {
  { "wins at once", "XOX/OXO/...", "X", { 7, 9 } },
  { "stops a fork", ".../.XO/.O.", "O", { 3, 7, 9 } },
  { "blocks even when lost", ".X./OX./...", "X", { 8 } },
  { "blocks", "OXO/.X./...", "O", { 8 } },
  { "prefers a draw to a loss", "X.O/.X./...", "X", { 9 } },
  { "answers opposite corners with a side", "X../.O./..X", "X", { 2, 4, 6, 8 } },
}

for _, name in ipairs { "search", "hard", "mcts" } do
  describe(name, function()
    local bot = ttt.bot(name)

    for _, tactic in ipairs(TACTICS) do
      it(tactic[1], function()
        local game, right = assert(ttt.parse(tactic[2], { first = tactic[3] })), ttt.set(tactic[4])
        for seed = 1, 100 do
          assert.is_true(right:has((bot(game, { seed = seed }))), "seed " .. seed)
        end
      end)
    end

    it("never loses 3×3, whatever is played against it", function()
      for _, side in ipairs { "X", "O" } do
        for seed = 1, 3 do
          explore.games(ttt.new(), function(game)
            assert.is_true(game:result() == side or game:result() == "draw", game:save())
          end, function(game)
            return game:turn() == side and { (bot(game, { seed = seed })) } or game:moves()
          end)
        end
      end
    end)

    it("takes six in a row for a win only where it is one", function()
      local moves = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1"
      local _, report = ttt.bot(name, { nodes = 500 })(ttt.replay(moves, "gomoku"))
      assert.same({ "X", 1 }, { report.result, report.plies })
      _, report = ttt.bot(name, { nodes = 500 })(ttt.replay(moves, "gomoku-exact"))
      assert.are_not.equal(1, report.plies)
    end)

    it("blocks four in a row on the largest board", function()
      local game = ttt.replay("e5 d4 f6 a9 g7 a20 h8", "32,32,5")
      assert.equal("i9", game.rules:name((ttt.bot(name, { nodes = 100 })(game))))
    end)
  end)
end

describe("search", function()
  it("stops an open three on any length of line", function()
    for rules, case in pairs {
      gomoku = { "h8 a1 i8 o1 j8", g8 = true, k8 = true },
      ["19,19,6"] = { "h8 a1 i8 s1 j8 a19 k8", g8 = true, l8 = true },
      ["20,20,9"] = { "e8 a1 f8 t1 g8 a20 h8 t20 i8 a3 j8 t3 k8", d8 = true, l8 = true },
    } do
      local game = ttt.replay(case[1], rules)
      assert.is_true(case[game.rules:name((ttt.bot "search:nodes=5000,seed=1"(game)))], rules)
    end
  end)

  it("reads a chain of fours far beyond its depth", function()
    local game = ttt.new "gomoku"
    local shallow, deeper = ttt.bot "search:depth=1,seed=1", ttt.bot "search:depth=2,seed=1"
    local longest = 0
    for seed = 1, 10 do
      game:reset()
      for _, cell in ipairs(ttt.play(deeper, "lines", { rules = "gomoku", seed = seed }).moves) do
        longest = math.max(longest, select(2, shallow(game)).plies or 0)
        game:play(cell)
      end
    end
    assert.is_true(longest >= 9, longest)
  end)
end)
