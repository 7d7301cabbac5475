-- Checks a header that came from a file, before anything relies on it.
local check = require "tictactoe.check"
local headers = require "tictactoe.arena.header"
local openings = require "tictactoe.arena.openings"
local roster = require "tictactoe.arena.roster"
local settings = require "tictactoe.arena.settings"
local ttt = require "tictactoe"
local verdict = require "tictactoe.arena.verdict"

local REQUIRED, OPTIONAL = "rules seed games players", "pairings openings sprt shard excluded"

---@param value any
---@param high integer
---@return boolean # whether it is an integer from 1 to `high`
local function is_count(value, high)
  return math.type(value) == "integer" and value >= 1 and value <= high
end

---@param list any
---@param least integer
---@param most integer
---@param accepts fun(item: table): any
---@return boolean
local function is_list(list, least, most, accepts)
  if type(list) ~= "table" or #list < least or #list > most then return false end
  for i = 1, #list do
    if type(list[i]) ~= "table" or not accepts(list[i]) then return false end
  end
  return true
end

---@type table<string, fun(value: any, header: table): any>
local is_sound = {}

function is_sound.rules(rules)
  return type(rules) == "string" and pcall(ttt.rules, rules)
end

function is_sound.seed(seed)
  return math.type(seed) == "integer" and check.seed.accepts(seed)
end

function is_sound.games(games)
  return is_count(games, settings.MAX_GAMES)
end

function is_sound.players(players)
  local names = {}
  return is_list(players, 2, roster.MAX_PLAYERS, function(player)
    if type(player.name) ~= "string" or names[player.name] then return false end
    names[player.name] = true
    return type(player.hash) == "string"
  end)
end

function is_sound.pairings(pairings, header)
  local players = #header.players
  return is_list(pairings, 1, headers.MAX_PAIRINGS, function(pair)
    return is_count(pair[1], players) and is_count(pair[2], players) and pair[1] ~= pair[2]
  end)
end

function is_sound.openings(book)
  return type(book) == "table" and is_count(book.count, openings.MAX)
end

function is_sound.sprt(test, header)
  return verdict.is_test(test) and #header.players == 2
end

function is_sound.shard(shard)
  return type(shard) == "table"
    and is_count(shard[2], settings.MAX_SHARDS)
    and is_count(shard[1], shard[2])
end

function is_sound.excluded(excluded)
  return is_list(excluded, 0, roster.MAX_PLAYERS, function(file)
    return type(file.name) == "string" and type(file.message) == "string"
  end)
end

---@param header table
---@return string? # what is wrong with it
return function(header)
  if header.version ~= headers.VERSION then
    local version = check.describe(header.version)
    return ("the format version is %s, but this release reads %d"):format(version, headers.VERSION)
  end
  for name in (REQUIRED .. " " .. OPTIONAL):gmatch "%S+" do
    local is_left_out = header[name] == nil and OPTIONAL:find(name)
    if not is_left_out and not is_sound[name](header[name], header) then
      return ('the header has a bad "%s"'):format(name)
    end
  end
  return nil
end
