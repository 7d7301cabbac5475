-- What the bots that take time to choose have in common: limits, seeds and the clock.
local check = require "tictactoe.check"
local core = require "tictactoe.core"

local thinking = {}

---@alias tictactoe.NewThinker fun(game: tictactoe.Game): tictactoe.Thinker

---Of context.time, what is kept back for stopping and answering: a share, plus some seconds.
local SPARE_SHARE, SPARE_SECONDS = 0.02, 0.003

---A schema of the options that every such bot has, and `own` besides.
---@param own tictactoe.Schema
---@return tictactoe.Schema
function thinking.options(own)
  own.seed = check.seed
  own.nodes = check.integer(1)
  own.time = check.kind("a finite number above 0", function(value)
    return check.finite.accepts(value) and value > 0
  end)
  own.memory = check.number(0, 65536)
  return own
end

---A copy of a bot's options, with `default_nodes` unless something else is to end its search.
---@param options table
---@param default_nodes integer
---@return table
function thinking.settings(options, default_nodes)
  local settings = { nodes = not (options.time or options.depth) and default_nodes or nil }
  for name, value in pairs(options) do
    settings[name] = value
  end
  return settings
end

---How long to think when the answer is due in `time` seconds.
---@param time any
---@return number
function thinking.allowance(time)
  check.argument("context.time", time, check.number(0))
  return math.max(time / 2, time * (1 - SPARE_SHARE) - SPARE_SECONDS)
end

---The core checks this too, but its error would point here and not at the caller.
---@param game any
function thinking.check_game(game)
  if check.argument("game", game, check.game):result() then
    check.fail "there is no move to choose: the game is over"
  end
end

---@param options table
---@param new_thinker tictactoe.NewThinker
---@return tictactoe.Bot
function thinking.bot(options, new_thinker)
  local dice = core.dice(options)
  local rules, thinker ---@type tictactoe.Rules, tictactoe.Thinker
  return function(game, context)
    thinking.check_game(game)
    local seed = dice:roll(game, context)
    if not rawequal(game.rules, rules) then
      thinker = new_thinker(game)
      rules = game.rules
    end
    return thinker:choose(game, seed, context and context.time and thinking.allowance(context.time))
  end
end

return thinking
