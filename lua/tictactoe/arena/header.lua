-- All that decides a tournament's games. It is the first line of the tournament's file.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local json = require "dkjson"
local openings = require "tictactoe.arena.openings"
local roster = require "tictactoe.arena.roster"
local sandbox = require "tictactoe.sandbox" ---@type tictactoe.sandbox
local settings = require "tictactoe.arena.settings"
local text = require "tictactoe.text"
local ttt = require "tictactoe"
local verdict = require "tictactoe.arena.verdict"

local headers = {}

headers.FORMAT = "tictactoe-tournament"
local VERSION = 1
local MAX_PAIRINGS = 500000

---@class tictactoe.Header: tictactoe.Limits
---@field format string
---@field version integer
---@field rules string
---@field seed integer
---@field games integer for each pairing
---@field gauntlet? boolean
---@field pairings? integer[][] places in `players`
---@field openings? { source: string, count: integer, hash: string }
---@field sprt? tictactoe.Sprt
---@field shard? integer[] which, and of how many
---@field players { name: string, hash: string }[]
---@field excluded? { name: string, message: string }[] files that could not play

---@param list string
---@return string[]
local function words(list)
  local found = {}
  for word in list:gmatch "%S+" do
    found[#found + 1] = word
  end
  return found
end

local SETTINGS = "rules seed games time memory no_builtins gauntlet pairings sprt shard"
local KEY_ORDER = words(
  "format version "
    .. SETTINGS
    .. " openings players excluded name source count hash message elo0 elo1 model"
)

---@param value any a header, or a part of one
---@return string
function headers.encode(value)
  return json.encode(value, { keyorder = KEY_ORDER }) --[[@as string]]
end

---Pairings by name become pairings by place. Those of an excluded file are left out.
---@param named any[]
---@param places table<string, integer|false>
---@return integer[][]
local function place_pairings(named, places)
  if #named > MAX_PAIRINGS then
    check.fail("a tournament takes at most %d pairings", MAX_PAIRINGS)
  end
  local pairings = {}
  for i, pair in ipairs(named) do
    if type(pair) ~= "table" or #pair ~= 2 or pair[1] == pair[2] then
      check.fail(
        "pairings[%d] must be the names of two different players, got %s",
        i,
        check.describe(pair)
      )
    end
    for side = 1, 2 do
      if places[pair[side]] == nil then
        check.fail("pairings[%d]: %s", i, check.unknown("player", pair[side], places))
      end
    end
    local first, second = places[pair[1]], places[pair[2]]
    if first and second then pairings[#pairings + 1] = { first, second } end
  end
  if #pairings == 0 then
    check.fail "pairings must hold at least one pair of players that can play"
  end
  return pairings
end

---@param header tictactoe.Header
---@param options tictactoe.TournamentOptions
---@param entrants tictactoe.Player[]
---@return tictactoe.Player[] # those that can play
local function enter(header, options, entrants)
  local players, places, problems = {}, {}, ""
  for _, player in ipairs(entrants) do
    places[player.name] = not player.problem and #players + 1
    if player.problem then
      header.excluded, problems = header.excluded or {}, problems .. "\n" .. player.problem
      table.insert(header.excluded, { name = player.name, message = player.problem })
    else
      players[#players + 1] = player
      header.players[#players] = { name = player.name, hash = player.hash }
    end
  end
  if #players < 2 then
    check.fail("a tournament needs at least two players, got %d%s", #players, problems)
  end
  if options.gauntlet and entrants[1].problem then check.fail("%s", entrants[1].problem) end
  header.pairings = options.pairings and place_pairings(options.pairings, places)
  if options.sprt and (#entrants > 2 or #(header.pairings or {}) > 1) then
    check.fail("sprt needs one pairing of two players, got %d players", #entrants)
  end
  return players
end

---@param number number
---@return number # an integer if it is whole, so that it is always written the same
local function plain(number)
  return math.tointeger(number) or number
end

---@param options tictactoe.TournamentOptions
---@param entrants tictactoe.Player[]
---@param seed integer
---@return tictactoe.Header
---@return tictactoe.Player[] players
---@return integer[][] book
function headers.new(options, entrants, seed)
  local header = settings.limits(options) --[[@as tictactoe.Header]]
  header.format, header.version, header.players = headers.FORMAT, VERSION, {}
  header.time, header.memory = plain(header.time), plain(header.memory)
  header.seed, header.games = math.floor(seed), math.floor(options.games or settings.DEFAULT_GAMES)
  header.gauntlet, header.shard = options.gauntlet or nil, settings.parse_shard(options.shard)
  header.sprt = options.sprt == true and verdict.DEFAULT_TEST or verdict.parse(options.sprt)
  local players = enter(header, options, entrants)
  local book, written =
    openings.book(options.openings, ttt.rules(header.rules), header.games, header.seed), {}
  for i, moves in ipairs(book) do
    written[i] = core.write_cells(moves)
  end
  if book[1] then
    header.openings = {
      source = text.printable(options.openings),
      count = #book,
      hash = sandbox.hash(table.concat(written, ";")),
    }
  end
  return header, players, book
end

---@param value any
---@param low integer
---@param high integer
---@return boolean
local function is_integer(value, low, high)
  return math.type(value) == "integer" and value >= low and value <= high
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

---Whether each field of a header from a file is sound, in the order to check them.
---@type { [1]: string, [2]: fun(value: any, header: table): any, optional: boolean? }[]
local FIELDS = {
  {
    "rules",
    function(rules)
      return type(rules) == "string" and pcall(ttt.rules, rules)
    end,
  },
  {
    "seed",
    function(seed)
      return math.type(seed) == "integer" and check.seed.accepts(seed)
    end,
  },
  {
    "games",
    function(games)
      return math.type(games) == "integer" and settings.GAMES.accepts(games)
    end,
  },
  {
    "players",
    function(players)
      local names = {}
      return is_list(players, 2, roster.MAX_PLAYERS, function(player)
        if type(player.name) ~= "string" or names[player.name] then return false end
        names[player.name] = true
        return type(player.hash) == "string"
      end)
    end,
  },
  {
    "pairings",
    optional = true,
    function(pairings, header)
      return is_list(pairings, 1, MAX_PAIRINGS, function(pair)
        return is_integer(pair[1], 1, #header.players)
          and is_integer(pair[2], 1, #header.players)
          and pair[1] ~= pair[2]
      end)
    end,
  },
  {
    "openings",
    optional = true,
    function(book)
      return type(book) == "table" and is_integer(book.count, 1, openings.MAX)
    end,
  },
  { "sprt", optional = true, verdict.is_test },
  {
    "shard",
    optional = true,
    function(shard)
      return type(shard) == "table"
        and is_integer(shard[2], 1, settings.MAX_SHARDS)
        and is_integer(shard[1], 1, shard[2])
    end,
  },
  {
    "excluded",
    optional = true,
    function(excluded)
      return is_list(excluded, 0, roster.MAX_PLAYERS, function(file)
        return type(file.name) == "string" and type(file.message) == "string"
      end)
    end,
  },
}

---@param header table as read from a file
---@return string? # what is wrong with it
function headers.fault(header)
  if header.version ~= VERSION then
    return ("the format version is %s, but this release reads %d"):format(
      check.describe(header.version),
      VERSION
    )
  end
  for _, field in ipairs(FIELDS) do
    local value = header[field[1]]
    if not (field.optional and value == nil) and not field[2](value, header) then
      return ('the header has a bad "%s"'):format(field[1])
    end
  end
  return nil
end

---@param value any
---@return string
local function show(value)
  return value == nil and "none" or text.printable(text.shorten(headers.encode(value), 80))
end

---@param old tictactoe.Header
---@param new tictactoe.Header
---@return string?
local function player_difference(old, new)
  for i = 1, math.max(#old.players, #new.players) do
    local was, is = old.players[i] or {}, new.players[i] or {}
    if was.name ~= is.name then
      return ("player %d was %s and is now %s"):format(i, show(was.name), show(is.name))
    end
    if was.hash ~= is.hash then return ("the bot %s has changed"):format(show(is.name)) end
  end
  return nil
end

---@param old tictactoe.Header
---@param new tictactoe.Header
---@param same_shard? boolean
---@return string? # why the two are not one tournament
function headers.difference(old, new, same_shard)
  for _, key in ipairs(words(SETTINGS)) do
    if (same_shard or key ~= "shard") and headers.encode(old[key]) ~= headers.encode(new[key]) then
      return ("%s was %s and is now %s"):format(key, show(old[key]), show(new[key]))
    end
  end
  local was, is = old.openings or {}, new.openings or {}
  if was.hash ~= is.hash then
    return ("the openings differ (%s, now %s)"):format(show(was.source), show(is.source))
  end
  return player_difference(old, new)
end

return headers
