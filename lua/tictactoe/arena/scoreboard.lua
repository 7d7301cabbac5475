-- Counts a tournament's games, as they are played or as they are read from files.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local loop = require "tictactoe.loop"
local schedules = require "tictactoe.arena.schedule"
local text = require "tictactoe.text"
local verdict = require "tictactoe.arena.verdict"

local scoreboard = {}

local MAX_FIXTURES = 1 << 27 -- pairings × openings × colours that come up twice; 8 bytes each
local X_SCORE = { X = 2, draw = 1, O = 0 }
local FORFEITS = loop.FORFEITS

---@class tictactoe.Reasons
---@field reason tictactoe.Reason
---@field count integer
---@field game integer the first game lost so
---@field message string of that game

---@class tictactoe.Scoreboard
---@field header tictactoe.Header
---@field schedule tictactoe.Schedule
---@field tally tictactoe.Tally
---@field games integer counted so far
---@field forfeits table<integer, table<tictactoe.Reason, tictactoe.Reasons>> by player
---@field restored table<integer, integer> the games read from files: a bit each, 64 to a word
---@field full_words integer the leading words, which are full and so not kept
local Scoreboard = {}
Scoreboard.__index = Scoreboard

---@private
---@param player integer
---@param number integer
---@param record tictactoe.Record
function Scoreboard:add_forfeit(player, number, record)
  local reasons = self.forfeits[player] or {}
  local entry = reasons[record.reason]
    or { reason = record.reason, count = 0, game = math.maxinteger }
  self.forfeits[player], reasons[record.reason], entry.count = reasons, entry, entry.count + 1
  if number < entry.game then
    entry.game, entry.message = number, tostring(record.message or record.reason)
  end
end

---@param number integer
---@param pairing integer
---@param index integer
---@param record tictactoe.Record
function Scoreboard:add(number, pairing, index, record)
  self.tally:add(pairing, index, X_SCORE[record.result], record.moves)
  self.games = self.games + 1
  if FORFEITS[record.reason] then
    local x, o = self.schedule:sides(pairing, index)
    self:add_forfeit(record.result == "X" and o or x, number, record)
  end
end

---@param number integer
---@return boolean
function Scoreboard:has_restored(number)
  return number >> 6 < self.full_words
    or (self.restored[number >> 6] or 0) & 1 << (number & 63) ~= 0
end

---Counts a game from a file, unless it has been counted.
---@param record tictactoe.GameRecord
---@return string? fault
---@return boolean? is_new
function Scoreboard:restore(record)
  local number, schedule, players = record.game, self.schedule, self.header.players
  if number < 1 or number > schedule.total then
    return ("the schedule has no game %d"):format(number)
  end
  local pairing, index = schedule:locate(number)
  local x, o = schedule:sides(pairing, index)
  if record.X ~= players[x].name or record.O ~= players[o].name then
    return ("game %d should be %s against %s"):format(
      number,
      text.quote(players[x].name),
      text.quote(players[o].name)
    )
  end
  if self:has_restored(number) then return nil, false end
  self.restored[number >> 6] = (self.restored[number >> 6] or 0) | 1 << (number & 63)
  while self.restored[self.full_words] == ~0 do
    self.restored[self.full_words], self.full_words = nil, self.full_words + 1
  end
  self:add(number, pairing, index, record)
  return nil, true
end

---The first pairing's pentanomial counts, scaled down so that repeats count once.
---@return number[]
function Scoreboard:pairs()
  local losses, draws, wins, repeats = self.tally:counts(1)
  local counts = { select(5, self.tally:counts(1)) }
  for i = 1, repeats > 0 and #counts or 0 do
    counts[i] = counts[i] * (losses + draws + wins - repeats) / (losses + draws + wins)
  end
  return counts
end

---Whether the sequential test has its answer. A shard sees too little to tell.
---@return boolean
function Scoreboard:is_decided()
  local test = self.header.sprt
  return test ~= nil
    and not self.header.shard
    and self.games % 2 == 0
    and verdict.decide(test, self:pairs()) ~= nil
end

---@param header tictactoe.Header
---@return tictactoe.Scoreboard
function scoreboard.new(header)
  local schedule, openings = schedules.new(header), header.openings and header.openings.count or 1
  if header.games > 2 * openings and #schedule.first * 2 * openings > MAX_FIXTURES then
    check.fail(
      "%d pairings of %d openings are too many; play fewer games",
      #schedule.first,
      openings
    )
  end
  local tally = core.tally(schedule.first, schedule.second, header.games, openings)
  local board = { header = header, schedule = schedule, tally = tally, games = 0 }
  board.forfeits, board.restored, board.full_words = {}, { [0] = 1 }, 0 -- there is no game 0
  return setmetatable(board, Scoreboard)
end

return scoreboard
