local shell = require "spec.support.shell"
local ttt = require "tictactoe"

local ENDLESS = { "search:time=1000", "mcts:time=1000", "perfect:time=1000" }

local function wait_for(job)
  local cell
  repeat
    cell = job:poll()
  until cell
  return cell
end

describe("ttt.think #threads", function()
  it("chooses what the bot itself would, for every built-in bot", function()
    local game = ttt.replay("1 6 11", "4,4,4")
    for name in pairs(require("tictactoe.bots").BUILT_IN) do
      for seed = 1, 3 do
        local job, expected =
          ttt.think(name, game, { seed = seed }), ttt.bot(name, { seed = seed })(game)
        assert.same({ expected, expected }, { wait_for(job), job:stop() }, name)
      end
    end
  end)

  it("has no cell while it thinks, and keeps the one that stop gave", function()
    for _, spec in ipairs(ENDLESS) do
      local game = ttt.replay("h8 i9", "19,19,6")
      local job = ttt.think(spec, game)
      assert.is_nil(job:poll())
      local cell = job:stop()
      assert.is_true(game:can_play(cell))
      assert.same({ cell, cell }, { job:poll(), job:stop() })
    end
  end)

  it("blocks a line even when stopped at once", function()
    local game = ttt.replay("e5 d4 f6 a9 g7 o1 h8", "gomoku")
    for _, spec in ipairs(ENDLESS) do
      assert.equal("i9", game.rules:name(ttt.think(spec, game):stop()))
    end
  end)

  it("thinks on a copy, which outlives the game and its rules", function()
    local game = ttt.replay("1 6 2", "5,4,3")
    local job = ttt.think("hard", game)
    game:play(3)
    ttt.new "6,4,3"
    game = nil -- luacheck: ignore 311
    collectgarbage()
    collectgarbage()
    assert.equal(3, wait_for(job))
  end)

  it("raises from poll when perfect cannot solve the game", function()
    local job = ttt.think("perfect:nodes=100", ttt.new "connect4")
    assert.error_matches(function()
      wait_for(job)
    end, "perfect")
    assert.is_true(ttt.new("connect4"):can_play(job:stop()))
  end)

  it("can be collected at any moment", function()
    local jobs = setmetatable({}, { __mode = "k" })
    for i = 1, 30 do
      jobs[ttt.think(ENDLESS[i % #ENDLESS + 1], ttt.new "9,9,5", { memory = 1 })] = true
      if i % 4 == 0 then collectgarbage() end
    end
    collectgarbage()
    collectgarbage()
    assert.is_nil(next(jobs))
  end)

  it("lets the state close while it thinks, or starts to", function()
    local output, status = shell.lua [[
      local function on_close(work)
        if not newproxy then return setmetatable({}, { __gc = work }) end
        local proxy = newproxy(true)
        getmetatable(proxy).__gc = work
        return proxy
      end
      local function think() return ttt.think("search:time=1000", ttt.new "gomoku") end
      older = on_close(function() print("older", (pcall(think)), running:stop() > 0) end)
      ttt = require "tictactoe"
      running = think()
      newer = on_close(function() pcall(think) end)
    ]]
    assert.same({ "older\tfalse\ttrue\n", 0 }, { output, status })
  end)

  it("refuses what it cannot run", function()
    local function refuses(message, ...)
      assert.matches(message, select(2, pcall(ttt.think, ...)))
    end
    refuses("spec must name a built%-in bot", "bots/mine.lua", ttt.new())
    refuses("spec must name a built%-in bot", print, ttt.new())
    refuses("game must be a game", "hard", "X../.../...")
    refuses('did you mean "skill"', "hard", ttt.new(), { skil = 1 })
    refuses("the game is over", "hard", ttt.replay "1 4 2 5 3")
    refuses("the game is over", "random", ttt.replay "1 4 2 5 3")
  end)
end)
