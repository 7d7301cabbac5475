-- search, and its presets easy, medium and hard.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local resolve = require("tictactoe.rules").resolve
local thinking = require "tictactoe.bots.thinking"

local search = {}

local DEFAULT_NODES, MAX_DEPTH, MAX_WEIGHT = 100000, 120, 4000
local SKILL = { easy = 0.15, medium = 0.5, hard = 1 }

---A new table of each weight's default, by option name.
---@param rules? tictactoe.RulesLike
---@return table<string, integer>
function search.weights(rules)
  return core.search_weights(resolve(rules))
end

local WEIGHTS = search.weights()

search.options =
  thinking.options { skill = check.number(0, 1), depth = check.integer(1, MAX_DEPTH) }
local signed, unsigned = check.integer(-MAX_WEIGHT, MAX_WEIGHT), check.integer(0, MAX_WEIGHT)
for name in pairs(WEIGHTS) do
  search.options[name] = name:find "^cross_" and unsigned or signed
end

---@param options table
---@param name string
---@return tictactoe.NewThinker
function search.thinker(options, name)
  local settings, weights = thinking.settings(options, DEFAULT_NODES), nil
  settings.skill = options.skill or SKILL[name]
  for option in pairs(options) do
    if WEIGHTS[option] then weights = settings end
  end
  return function(game)
    return core.search_thinker(game, settings, weights)
  end
end

---@param options table
---@param name string
---@return tictactoe.Bot
function search.new(options, name)
  return thinking.bot(options, search.thinker(options, name))
end

return search
