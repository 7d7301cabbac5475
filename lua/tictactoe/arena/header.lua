-- All that decides a tournament's games. It is the first line of the tournament's file.
local check = require "tictactoe.check"
local json = require "dkjson"
local openings = require "tictactoe.arena.openings"
local sandbox = require "tictactoe.sandbox" ---@type tictactoe.sandbox
local settings = require "tictactoe.arena.settings"
local text = require "tictactoe.text"
local ttt = require "tictactoe"
local verdict = require "tictactoe.arena.verdict"

local headers = {}

headers.FORMAT, headers.VERSION = "tictactoe-tournament", 1
headers.MAX_PAIRINGS = 500000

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

local KEY_ORDER = {}
for key in
  ([[format version rules seed games time memory no_builtins gauntlet pairings openings sprt shard
  players excluded name source count hash message elo0 elo1 model]]):gmatch "%S+"
do
  KEY_ORDER[#KEY_ORDER + 1] = key
end

---Those that two files of one tournament have alike, but for openings and players.
local SETTINGS = "rules seed games time memory no_builtins gauntlet pairings sprt shard"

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
  if #named > headers.MAX_PAIRINGS then
    check.fail("a tournament takes at most %d pairings", headers.MAX_PAIRINGS)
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
  header.format, header.version, header.players = headers.FORMAT, headers.VERSION, {}
  header.time, header.memory = plain(header.time), plain(header.memory)
  header.seed, header.games = math.floor(seed), math.floor(options.games or settings.DEFAULT_GAMES)
  header.gauntlet, header.shard = options.gauntlet or nil, settings.parse_shard(options.shard)
  header.sprt = options.sprt == true and verdict.DEFAULT_TEST or verdict.parse(options.sprt)
  local players = enter(header, options, entrants)
  local book = openings.book(options.openings, ttt.rules(header.rules), header.games, header.seed)
  local written = {}
  for i, moves in ipairs(book) do
    written[i] = table.concat(moves, ",")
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
  for key in SETTINGS:gmatch "%S+" do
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
