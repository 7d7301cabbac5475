-- The options of a tournament: checked, and with their defaults.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local ttt = require "tictactoe"
local uv = require "luv"
local verdict = require "tictactoe.arena.verdict"

local settings = {}

settings.MAX_GAMES, settings.MAX_SHARDS = 1000000000, 100000
settings.DEFAULT_GAMES, settings.DEFAULT_TIME, settings.DEFAULT_MEMORY = 100, 1, 256
local MAX_JOBS = 192 -- five descriptors each, where a process usually may have 1,024

---@class tictactoe.TournamentOptions
---@field players (string|tictactoe.Bot|{ name: string?, bot: string|tictactoe.Bot })[]
---@field rules? tictactoe.RulesLike
---@field games? integer for each pairing; default 100
---@field seed? integer
---@field pairings? string[][] pairs of names to play instead of all
---@field gauntlet? boolean the first player against each other one
---@field on_game? fun(record: tictactoe.GameRecord) in schedule order
---@field jobs? integer worker processes; default one for each core
---@field time? number seconds a move; default 1
---@field memory? number MiB for each bot file; default 256
---@field no_builtins? boolean hide the solver and the built-in bots from bot files
---@field openings? string a file, or "random:PLIES"
---@field out? string a file to append the games to, and to resume from
---@field shard? string "I/N": play only that share
---@field sprt? string|true "ELO0,ELO1": stop a match of two players once that test is decided
---@field format? "table"|"json"|"csv" what the result prints as

---@param value any
---@return integer[]? # the shard and how many there are
function settings.parse_shard(value)
  local index, count = tostring(value):match "^%s*(%d+)%s*/%s*(%d+)%s*$"
  index, count = tonumber(index or 0), tonumber(count or 0)
  return index >= 1 and index <= count and count <= settings.MAX_SHARDS and { index, count } or nil
end

local ARRAY = check.kind("an array", function(value)
  if type(value) ~= "table" then return false end
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if value[count] == nil then return false end
  end
  return true
end)

local OPTIONS = {
  players = ARRAY,
  rules = check.anything,
  games = check.integer(1, settings.MAX_GAMES),
  seed = check.seed,
  pairings = ARRAY,
  gauntlet = check.boolean,
  on_game = check.callable,
  jobs = check.integer(1),
  time = check.number(0.001, 1e6),
  memory = check.number(1, 2 ^ 20),
  no_builtins = check.boolean,
  openings = check.string,
  out = check.string,
  shard = check.kind('"I/N", with I from 1 to N', settings.parse_shard),
  sprt = check.kind('"ELO0,ELO1" with ELO0 the lower, such as "0,10"', function(value)
    return value == true or verdict.parse(value)
  end),
  format = check.one_of("table", "json", "csv"),
}

---@param options { rules: any, time: number?, memory: number?, no_builtins: boolean? }
---@return tictactoe.Limits
function settings.limits(options)
  return {
    rules = tostring(ttt.rules(options.rules)),
    time = check.argument("time", options.time or settings.DEFAULT_TIME, OPTIONS.time),
    memory = check.argument("memory", options.memory or settings.DEFAULT_MEMORY, OPTIONS.memory),
    no_builtins = options.no_builtins or false,
  }
end

---A seed by chance, short enough to type again.
---@return integer
function settings.new_seed()
  return core.entropy() % 1000000000
end

---@param options tictactoe.TournamentOptions
---@return integer
function settings.jobs(options)
  return math.min(math.floor(options.jobs or uv.available_parallelism()), MAX_JOBS)
end

---@param options any
---@return tictactoe.TournamentOptions
function settings.check(options)
  options = check.options(options, OPTIONS)
  check.argument("players", options.players, ARRAY)
  if options.pairings and options.gauntlet then check.fail "give pairings or gauntlet, not both" end
  if options.shard and not options.seed then
    check.fail "shard needs a seed, the same for every shard"
  end
  return options
end

return settings
