local shell = require "spec.support.shell"
local ttt = require "tictactoe"

local WEAK = { weak = true }

describe("ttt.solve", function()
  it("gives the result and the moves left", function()
    assert.same({ "draw" }, { ttt.solve(ttt.new()) })
    assert.same({ "X", 5 }, { ttt.solve(ttt.replay "5 2") })
    assert.same({ "X" }, { ttt.solve(ttt.replay "5 2", WEAK) })
    local game = ttt.replay("2252576253462244111563365343671351441", "connect4")
    assert.same({ "X", 4 }, { ttt.solve(game) })
  end)

  it("gives the result of a game that is over", function()
    assert.same({ "X", 0 }, { ttt.solve(ttt.replay "1 4 2 5 3") })
    assert.same({ "O", 0 }, { ttt.solve(ttt.replay("1 4 2 5 3", "misere")) })
    assert.same({ "draw" }, { ttt.solve(ttt.replay "5 1 9 3 2 8 7 4 6") })
    assert.same({}, ttt.analyse(ttt.replay "1 4 2 5 3"))
  end)

  it("leaves the game as it was", function()
    local game = ttt.replay "5 2"
    ttt.solve(game)
    ttt.analyse(game)
    assert.same({ 5, 2 }, game:history())
  end)

  for result, boards in pairs {
    draw = "3,3,3 4,4,4 5,4,4 6,4,4 5,5,4 6,6,5 misere 4,4,4,gravity 5,4,4,gravity 5,5,4,gravity",
    X = "4,3,3 4,4,3 6,5,4 6,6,4 3,3,3,layers=3",
    O = "6,4,4,gravity 4,3,3,first=O",
  } do
    for rules in boards:gmatch "%S+" do
      it(("knows that %s ends in %s"):format(rules, result), function()
        assert.equal(result, ttt.solve(ttt.new(rules), WEAK))
      end)
    end
  end

  it("finds a short win on a large board, with its distance", function()
    for _, rules in ipairs { "gomoku", "gomoku-exact", "19,19,5", "32,32,5" } do
      local game = ttt.replay("h8 a1 i8 o1 j9 a15 j10 o15", rules)
      assert.same({ "X", 5 }, { ttt.solve(game) }, rules)
    end
  end)

  it("searches a thousand moves deep, on two threads too #threads", function()
    assert.equal("draw", ttt.solve(ttt.new "1,1024,3,gravity"))
    local options = { nodes = 100000, threads = 2 }
    assert.same({ nil, "limit" }, { ttt.solve(ttt.new "32,32,3,misere", options) })
  end)
end)

describe("ttt.analyse", function()
  it("gives each move's value, counting that move", function()
    local lost = { result = "X", plies = 2 }
    assert.same(
      { [2] = lost, [4] = lost, [6] = lost, [7] = lost, [8] = lost, [9] = { result = "draw" } },
      ttt.analyse(ttt.parse "X.O/.X./...")
    )
  end)

  it("shows that only the centre draws misere", function()
    for cell, value in pairs(ttt.analyse(ttt.new "misere", WEAK)) do
      assert.same({ result = cell == 5 and "draw" or "O" }, value)
    end
  end)
end)

describe("limits", function()
  local hard = ttt.new "connect4"

  it("end a solve without a guess", function()
    for _, options in ipairs { { nodes = 0 }, { nodes = 1000 }, { time = 0 }, { time = 0.01 } } do
      assert.same({ nil, "limit" }, { ttt.solve(hard, options) })
      assert.same({ nil, "limit" }, { ttt.analyse(ttt.new "gomoku", options) })
    end
  end)

  it("hold on several threads #threads", function()
    assert.same({ nil, "limit" }, { ttt.solve(hard, { nodes = 20000, threads = 2 }) })
    assert.same({ nil, "limit" }, { ttt.solve(ttt.new "gomoku", { time = 0.02, threads = 2 }) })
  end)

  it("count nodes to the one", function()
    local solver = ttt.solver()
    solver:solve(hard, { nodes = 12345 })
    assert.near(12345, solver:nodes(), 1)
  end)

  it("leave nothing false in the table", function()
    local game = ttt.replay("274552224131661", "connect4")
    local solver, calls = ttt.solver(), 0
    repeat
      calls = calls + 1
    until solver:solve(game, { nodes = 100 * calls })
    assert.is_true(calls > 1)
    assert.same({ ttt.solve(game) }, { solver:solve(game) })
  end)

  local function mebibytes_held(options, game, nodes)
    collectgarbage()
    local before, solver = collectgarbage "count", ttt.solver(options)
    solver:solve(game, { nodes = nodes })
    collectgarbage()
    return (collectgarbage "count" - before) / 1024, solver
  end

  it("let the table grow with the work, up to `memory`", function()
    assert.is_true(mebibytes_held({ memory = 4096 }, ttt.new()) < 0.05)
    assert.near(1, mebibytes_held({ memory = 1 }, hard, 200000), 0.1)
  end)

  it("include Ctrl-C, after which the solver still works #threads", function()
    local output = shell.lua [[
      local ttt = require "tictactoe"
      local solver = ttt.solver { threads = 2 }
      local signaller = io.popen "sleep 0.2; kill -INT $PPID"
      print(pcall(function() return solver:solve(ttt.new "gomoku"), signaller end))
      print(solver:solve(ttt.new()))
    ]]
    assert.matches("^false.*interrupted!.*draw", output)
  end)
end)

describe("ttt.solver", function()
  it("keeps its table between calls", function()
    local solver, game = ttt.solver(), ttt.replay("274552224131661", "connect4")
    solver:solve(game)
    local first = solver:nodes()
    solver:solve(game)
    assert.is_true(solver:nodes() - first < first / 4)
  end)

  it("serves one set of rules after another", function()
    local solver = ttt.solver()
    for _ = 1, 2 do
      for rules, result in pairs { ["4,3,3"] = "X", ["3,3,3"] = "draw", ["4,3,3,first=O"] = "O" } do
        assert.equal(result, (solver:solve(ttt.new(rules))))
        collectgarbage()
      end
    end
  end)

  it("names what is wrong with a call", function()
    local solver, game = ttt.solver(), ttt.new()
    for message, call in pairs {
      ["game must be a game"] = { ttt.solve, "X.." },
      ['did you mean "weak"'] = { ttt.solve, game, { week = true } },
      ["time must be"] = { ttt.analyse, game, { time = -1 } },
      ["nodes must be"] = { ttt.solve, game, { nodes = 0.5 } },
      ["threads must be"] = { ttt.solver, { threads = 0 } },
      ["memory must be"] = { ttt.solver, { memory = 0 } },
      ['unknown option "memory"'] = { solver.solve, solver, game, { memory = 1 } },
      ["with a colon"] = { solver.solve, game },
    } do
      assert.error_matches(function()
        call[1](call[2], call[3], call[4])
      end, message)
    end
  end)
end)
