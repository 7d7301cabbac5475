-- Bots from specs: "classic", "mcts:nodes=1000", "bots/mine.lua", "brain:./engine".
local check = require "tictactoe.check"

local bots = {}

---@class tictactoe.Context
---@field side tictactoe.Side
---@field seed integer the game's seed
---@field memory table the bot's own, fresh each game
---@field time? number seconds allowed for this move
---@field unseeded? boolean the game was given no seed, so `seed` came by chance

---@alias tictactoe.Bot fun(game: tictactoe.Game, context?: tictactoe.Context): integer, table?

---The module that makes each built-in bot.
bots.BUILT_IN = {
  random = "tictactoe.bots.instant",
  classic = "tictactoe.bots.instant",
  lines = "tictactoe.bots.instant",
  perfect = "tictactoe.bots.perfect",
  mcts = "tictactoe.bots.mcts",
  search = "tictactoe.bots.search",
  easy = "tictactoe.bots.search",
  medium = "tictactoe.bots.search",
  hard = "tictactoe.bots.search",
}

---Notepad adds ".txt" to a name, and Windows hides that.
---@param name string
---@return string? # the name without ".lua"; nil when it is no Lua file
function bots.stem(name)
  return name:gsub("%.[Tt][Xx][Tt]$", ""):match "^(.+)%.[Ll][Uu][Aa]$"
end

---What a spec names, and the rest of it: a path, or the spec itself for a built-in bot.
---@param spec string
---@return "built-in"|"file"|"brain" kind
---@return string rest
function bots.classify(spec)
  if spec:find "^brain:" then return "brain", spec:sub(#"brain:" + 1) end
  if bots.stem(spec) then return "file", spec end
  if spec:find "^[^:]*/" then return "file", (spec:gsub("/?$", "/init.lua", 1)) end
  return "built-in", spec
end

---Reads and checks the spec of a built-in bot. `options` win over those in the spec.
---@param spec string
---@param options? table
---@return string name
---@return table options
function bots.parse(spec, options)
  local name, settings = check.argument("spec", spec, check.string):match "^([^:]*):?(.*)"
  if not bots.BUILT_IN[name] then check.fail("%s", check.unknown("bot", name, bots.BUILT_IN)) end
  local merged = {}
  for setting in settings:gmatch "[^,]+" do
    local key, value = setting:gsub("%s", ""):match "^([^=]*)=?(.*)"
    merged[key] = check.typed_value(value == "" and "true" or value)
  end
  if options ~= nil then
    for key, value in pairs(check.argument("options", options, check.table)) do
      merged[key] = value
    end
  end
  local maker = require(bots.BUILT_IN[name])
  return name, check.options(merged, maker.options_for and maker.options_for[name] or maker.options)
end

---A bot from a spec; a bot is returned as it is.
---@param spec string|tictactoe.Bot
---@param options? table
---@return tictactoe.Bot
function bots.new(spec, options)
  if type(spec) ~= "string" then
    if not check.callable.accepts(spec) then
      check.fail(
        'a bot must be a function or a spec such as "classic", got %s',
        check.describe(spec)
      )
    end
    check.options(options, {})
    return spec
  end
  local kind, rest = bots.classify(spec)
  if kind == "built-in" then
    local name, merged = bots.parse(spec, options)
    return require(bots.BUILT_IN[name]).new(merged, name)
  end
  check.options(options, {})
  if kind == "file" then return require("tictactoe.bots.file").load(rest) end
  check.not_on_luajit "an outside engine"
  return require("tictactoe.bots.brain").new(rest) --[[@as tictactoe.Bot]]
end

return bots
