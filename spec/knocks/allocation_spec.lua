local scarce_memory = require "scarce_memory"
local ttt = require "tictactoe"

local function opened(rules)
  local game = ttt.new(rules)
  game:play(game:moves()[2])
  return game
end

-- Each returns a value that must come out the same once there is memory enough.
local WORK = {
  sets = function()
    return tostring(ttt.set { 1, 70 } + ttt.set { 3 }) .. #ttt.set({ 2 }):cells()
  end,
  ["grid rules"] = function()
    return #ttt.rules("4,3,3,exact"):lines()
  end,
  ["custom rules"] = function()
    return tostring(ttt.rules { cells = 5, lines = { { 1, 2 }, { 2, 3, 5 } } })
  end,
  games = function()
    local game = opened("connect4"):clone()
    return tostring(game) .. game:canonical() .. #game:threats "X" .. next(game:scores())
  end,
  counting = function()
    return ttt.perft(opened(), 3) + ttt.playouts(opened(), 9, { seed = 1 }).X
  end,
  notation = function()
    return ttt.load(ttt.parse(tostring(ttt.replay "5 1")):save()):key()
  end,
  ["the game loop"] = function()
    return table.concat(ttt.play("lines", "random", { seed = 1 }).moves)
  end,
  tournaments = function()
    local options = { players = { "random", "lines" }, games = 2, seed = 1, openings = "random:1" }
    return tostring(ttt.tournament(options))
  end,
  solving = function()
    return ttt.solve(opened "4,4,4") .. ttt.analyse(opened())[5].result
  end,
  ["searching bots"] = function()
    local game = opened "5,5,4"
    return ttt.bot "search:nodes=300,seed=1"(game) .. " " .. ttt.bot "mcts:nodes=300,seed=1"(game)
  end,
  ["thinking #threads"] = function()
    return ttt.think("classic", opened()):stop() > 0
      and ttt.think("hard", opened "qubic"):stop() > 0
  end,
}

-- The message for a failed allocation, and the retry after a collection, are Lua 5.4's.
describe("when each allocation fails in turn #arena,", function()
  for name, work in pairs(WORK) do
    it(name .. " raise an error and then work again", function()
      local expected, spare = work(), 0
      collectgarbage()
      while true do
        local ok, outcome = scarce_memory(spare, work)
        if ok then
          assert.equal(expected, outcome)
          break
        end
        assert.matches("not enough memory", outcome)
        spare = spare + 1
      end
      assert.is_true(spare > 0)
    end)
  end
end)
