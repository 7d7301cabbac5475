-- mcts: Monte Carlo tree search.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local thinking = require "tictactoe.bots.thinking"

local mcts = {}

local DEFAULT_NODES = 20000

mcts.options =
  thinking.options { exploration = check.number(0, 10), expand = check.integer(1, 1000) }

---@param options table
---@return tictactoe.NewThinker
function mcts.thinker(options)
  local settings = thinking.settings(options, DEFAULT_NODES)
  return function(game)
    return core.mcts_thinker(game, settings)
  end
end

---@param options table
---@return tictactoe.Bot
function mcts.new(options)
  return thinking.bot(options, mcts.thinker(options))
end

return mcts
