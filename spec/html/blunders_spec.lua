local ttt = require "tictactoe"

describe("blunders #arena", function()
  local blunders = require "tictactoe.report.html.blunders"

  it("are the moves that give away the value, with those that kept it", function()
    local reviews = blunders.review { ttt.replay "1593748", ttt.replay "519328746" }
    assert.same({ [4] = { 2, 4, 6, 8 } }, reviews[1].better)
    assert.same({ "X", "X", "X", "X", "draw", "draw", "draw", "draw" }, reviews[1].values)
    assert.same({}, reviews[2].better)
  end)

  it("are looked for from the end, and never guessed", function()
    local game = ttt.replay("h8 a1 i8 a3 j8 a5 k8 a7 o15 a9 l8", "gomoku")
    local review = blunders.review({ game }, 0.2)[1]
    assert.same({ "X", "X" }, { review.values[1], review.values[2] })
    assert.is_true(#review.values < 12)
  end)
end)
