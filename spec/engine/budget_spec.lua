local shell = require "spec.support.shell"
local ttt = require "tictactoe"

local function opened(rules)
  local game = ttt.new(rules)
  for _ = 1, 4 do
    game:play(ttt.bot "lines:seed=1"(game))
  end
  return game
end

for _, name in ipairs { "search", "mcts" } do
  describe(name, function()
    it("keeps to its nodes", function()
      for _, rules in ipairs { "gomoku", "connect4" } do
        local _, report = ttt.bot(name, { nodes = 3000 })(opened(rules))
        assert.near(3000, report.nodes, 300)
      end
    end)

    it("stops for its own time, or for the context's", function()
      local game, endless = opened "19,19,6", 2 ^ 50
      assert.is_true(select(2, ttt.bot(name, { time = 0.01 })(game)).nodes > 0)
      assert.is_true(game:can_play((ttt.bot(name, { nodes = endless })(game, { time = 0.01 }))))
      assert.is_true(game:can_play((ttt.bot(name, { time = 1e6 })(game, { time = 0 }))))
    end)

    it("answers from its seed alone, whatever it was asked before", function()
      local used = ttt.bot(name, { nodes = 2000 })
      for _, rules in ipairs { "gomoku", "connect4", "5,5,4,misere", "gomoku" } do
        used(ttt.new(rules))
        local fresh, game = ttt.bot(name, { nodes = 2000 }), opened(rules)
        assert.same({ fresh(game, { seed = 5 }) }, { used(game, { seed = 5 }) })
      end
    end)

    it("varies its games with the seed, and leaves math.random alone", function()
      math.randomseed(1)
      local expected, games, distinct = math.random(), {}, 0
      math.randomseed(1)
      for seed = 1, 10 do
        local moves = table.concat(ttt.play(name, name, { seed = seed }).moves)
        distinct, games[moves] = distinct + (games[moves] and 0 or 1), true
      end
      assert.is_true(distinct >= 3)
      assert.equal(expected, math.random())
    end)

    it("stops at Ctrl-C, and can think again", function()
      local output = shell.lua(([[
        local ttt = require "tictactoe"
        local bot, game = ttt.bot "%s:time=1000", ttt.new "8,7,4,gravity"
        local signaller = io.popen "sleep 0.2; kill -INT $PPID"
        print(pcall(bot, game, { signaller }))
        print(game:can_play((bot(game, { time = 0.001 }))))
      ]]):format(name))
      assert.matches("^false.*interrupted!.*true", output)
    end)

    it("refuses bad options, contexts and finished games", function()
      local function refuses(message, ...)
        assert.matches(message, select(2, pcall(...)))
      end
      refuses("nodes must be .* got 0", ttt.bot, name .. ":nodes=0")
      refuses("time must be .* got %-1", ttt.bot, name .. ":time=-1")
      refuses('did you mean "nodes"', ttt.bot, name .. ":node=5")
      refuses("context.time must be", ttt.bot(name), ttt.new(), { time = "soon" })
      refuses("game must be a game", ttt.bot(name), nil)
      refuses("the game is over", ttt.bot(name), ttt.replay "1 4 2 5 3")
    end)
  end)
end

describe("search", function()
  it("stops at its depth, and goes deeper with more nodes", function()
    local function depth(spec)
      return select(2, ttt.bot(spec, { seed = 1 })(opened "gomoku")).depth
    end
    assert.equal(3, depth "search:depth=3")
    assert.is_true(depth "search:nodes=30000" > depth "search:nodes=300")
  end)

  it("opens a large grid in the middle", function()
    assert.equal(113, (ttt.bot "search"(ttt.new "gomoku")))
  end)

  it("scores by the weights it is given", function()
    local function score(options)
      return select(2, ttt.bot("search:depth=1,seed=1", options)(ttt.replay("h8", "gomoku"))).score
    end
    local defaults = require("tictactoe.bots.search").weights "gomoku"
    assert.equal(score(), score(defaults))
    assert.near(score() - 100, score { own_turn = defaults.own_turn + 400 }, 1)
  end)
end)
