-- search, and its presets easy, medium and hard.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local thinking = require "tictactoe.bots.thinking"

local search = {}

local DEFAULT_NODES, MAX_DEPTH, MAX_WEIGHT = 100000, 120, 4000
local SKILL = { easy = 0.15, medium = 0.55, hard = 1 }

---The default of each weight, by option name.
search.WEIGHTS = core.search_weights()

search.options =
  thinking.options { skill = check.number(0, 1), depth = check.integer(1, MAX_DEPTH) }
local signed, unsigned = check.integer(-MAX_WEIGHT, MAX_WEIGHT), check.integer(0, MAX_WEIGHT)
for name in pairs(search.WEIGHTS) do
  search.options[name] = name:find "^cross_" and unsigned or signed
end

---@param options table
---@param name string
---@return tictactoe.NewThinker
function search.thinker(options, name)
  local settings = { skill = SKILL[name] }
  local weights = nil
  for option, value in pairs(options) do
    settings[option] = value
    weights = search.WEIGHTS[option] and options or weights
  end
  if not (options.time or options.depth) then settings.nodes = options.nodes or DEFAULT_NODES end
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
