-- random, classic and lines: the bots that answer at once.
local check = require "tictactoe.check"
local core = require "tictactoe.core"

local instant = {}

instant.options = { seed = check.seed }
instant.options_for = { classic = { seed = check.seed } }

---The options of game:scores.
---@type tictactoe.Schema
instant.WEIGHTS = {}
for _, name in ipairs { "open", "win", "block", "own", "other" } do
  instant.WEIGHTS[name], instant.options_for.classic[name] = check.finite, check.finite
end

---@param options table
---@param name string
---@return tictactoe.Bot
function instant.new(options, name)
  return core.policy(name, options)
end

return instant
