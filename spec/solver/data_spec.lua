local ttt = require "tictactoe"

describe("Pascal Pons's Connect Four positions #data", function()
  for name, count in pairs {
    ["end-easy"] = 1000,
    ["middle-easy"] = 1000,
    ["middle-medium"] = 1000,
    ["begin-easy"] = 1000,
    ["begin-medium"] = 100,
    ["begin-hard"] = 5,
  } do
    it(("have their listed scores in %s, the first %d"):format(name, count), function()
      local next_line = io.lines(os.getenv "TICTACTOE_DATA" .. "/connect4/" .. name)
      local solver = ttt.solver()
      for _ = 1, count do
        local moves, score = next_line():match "^(%d+) (%S+)"
        local game = ttt.replay(moves, "connect4")
        local result, plies = solver:solve(game)
        local size = plies and 22 - math.ceil((game:ply() + plies) / 2) or 0
        assert.equal(tonumber(score), result == game:turn() and size or -size, moves)
      end
    end)
  end
end)

-- With the data's specs because they take seconds each.
describe("published results #data", function()
  for rules, result in pairs {
    ["7,7,5"] = "draw",
    qubic = "X",
    ["7,4,4,gravity"] = "draw",
    ["6,5,4,gravity"] = "draw",
    ["7,5,4,gravity"] = "draw",
    ["5,6,4,gravity"] = "draw",
    ["8,4,4,gravity"] = "O",
    ["6,6,4,gravity"] = "O",
  } do
    it(("%s ends in %s"):format(rules, result), function()
      assert.equal(result, ttt.solve(ttt.new(rules), { weak = true }))
    end)
  end

  it("X wins connect4 on move 41", function()
    assert.same({ "X", 41 }, { ttt.solve(ttt.new "connect4", { threads = 2 }) })
  end)
end)
