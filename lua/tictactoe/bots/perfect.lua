-- perfect: the fastest win or the slowest loss, picked by seed among equals. It never guesses.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local solving = require "tictactoe.solving"
local thinking = require "tictactoe.bots.thinking"

local perfect = {}

---Enough for the first move of connect4. On a larger board a game is seldom worth so long a wait.
---@param rules tictactoe.Rules
---@return integer
local function default_nodes(rules)
  return rules.cells <= 42 and 100000000 or 10000000
end

perfect.options = thinking.options { threads = solving.OPTIONS.threads }
perfect.options.memory = solving.OPTIONS.memory

---@param options table
---@return tictactoe.NewThinker
function perfect.thinker(options)
  return function(game)
    return core.perfect_thinker(game, thinking.settings(options, default_nodes(game.rules)))
  end
end

---@param options table
---@return tictactoe.Bot
function perfect.new(options)
  local dice, solver = core.dice(options), solving.native(options)
  return function(game, context)
    local seed, time = dice:roll(game, context), options.time
    if context and context.time then
      time = math.min(time or math.huge, thinking.allowance(context.time))
    end
    local nodes, before =
      thinking.settings(options, default_nodes(game.rules)).nodes, solver:nodes()
    local cell, result, plies = solver:choose(game, false, nodes, time, seed)
    local spent = solver:nodes() - before
    if not cell then
      check.fail(
        "perfect cannot solve %s with %d marks within %s; allow it more, or use search",
        tostring(game.rules):sub(1, 40),
        game:ply(),
        nodes and spent >= nodes and ("%d nodes"):format(nodes) or ("%.3g s"):format(time)
      )
    end
    ---@cast cell integer
    return cell, { result = result, plies = plies, nodes = spent }
  end
end

return perfect
