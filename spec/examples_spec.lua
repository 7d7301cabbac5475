local shell = require "spec.support.shell"
local ttt = require "tictactoe"

describe("the example", function()
  it("human.lua asks again after a bad entry, and plays to the end", function()
    local output, status =
      shell.run(shell.LUA .. " lua/examples/human.lua classic", "a1\nzz\n5\n9\n7\n8\n4\n")
    assert.equal(0, status)
    assert.matches('got "zz".*cell 5 is already taken.*You win', output)
  end)

  it("starter.lua outscores random", function()
    local starter, wins = ttt.bot "lua/examples/starter.lua", 0
    math.randomseed(1)
    for seed = 1, 100 do
      if ttt.play("random", starter, { seed = seed }).result == "O" then wins = wins + 1 end
    end
    assert.is_true(wins > 60)
  end)

  it("two_ideas.lua finds the library's scores and wins", function()
    local output, scores = shell.run(shell.LUA .. " lua/examples/two_ideas.lua '1 5 2 9'"), {}
    for cell, score in output:gmatch "cell (%d).-score (%d+)" do
      scores[tonumber(cell)] = tonumber(score)
    end
    assert.same(ttt.replay("1 5 2 9"):scores(), scores)
    assert.matches("cell 3[^c]*score %d+, and it completes a line", output)
  end)
end)
