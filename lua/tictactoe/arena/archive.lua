-- Rebuilds a result from tournament files: a whole run, a part of one, or shards.
local check = require "tictactoe.check"
local headers = require "tictactoe.arena.header"
local reader = require "tictactoe.arena.reader"
local scoreboard = require "tictactoe.arena.scoreboard"
local standings = require "tictactoe.arena.standings"
local text = require "tictactoe.text"

local archive = {}

local MAX_RANGES, MAX_SHARDS = 5, 50

---@class tictactoe.Missing
---@field games integer
---@field ranges string[] the first of them, such as "7" and "11-20"
---@field more_ranges boolean
---@field shards string[] those that are absent or unfinished, such as "2/3"
---@field more_shards boolean

---@param board tictactoe.Scoreboard
---@param last integer
---@return string[] # the gaps among games 1 to `last`; one too many at most
local function find_gaps(board, last)
  local words, gaps, previous = {}, {}, 64 * board.full_words - 1
  local function pass(number)
    if number > previous + 1 and #gaps <= MAX_RANGES then
      gaps[#gaps + 1] = number == previous + 2 and tostring(number - 1)
        or ("%d-%d"):format(previous + 1, number - 1)
    end
    previous = number
  end
  for word in pairs(board.restored) do
    words[#words + 1] = word
  end
  table.sort(words)
  for _, word in ipairs(words) do
    for number = word << 6, (word << 6) + 63 do
      if board:has_restored(number) then pass(number) end
    end
  end
  pass(last + 1)
  return gaps
end

---@param board tictactoe.Scoreboard
---@param by_shard integer[] games found
---@return string[] # one too many at most
local function find_short_shards(board, by_shard)
  local short, count = {}, board.header.shard and board.header.shard[2] or 0
  for shard = 1, count do
    if #short <= MAX_SHARDS and (by_shard[shard] or 0) < board.schedule:share(shard, count) then
      short[#short + 1] = ("%d/%d"):format(shard, count)
    end
  end
  return short
end

---@param board tictactoe.Scoreboard
---@param highest integer
---@param by_shard integer[]
---@return tictactoe.Missing?
local function find_missing(board, highest, by_shard)
  local last = board:is_decided() and highest or board.schedule.total
  if board.games == last then return nil end
  local ranges, shards = find_gaps(board, last), find_short_shards(board, by_shard)
  return {
    games = last - board.games,
    ranges = ranges,
    more_ranges = table.remove(ranges, math.min(#ranges, MAX_RANGES) + 1) ~= nil,
    shards = shards,
    more_shards = table.remove(shards, math.min(#shards, MAX_SHARDS) + 1) ~= nil,
  }
end

---@param paths string[]
---@param follow? fun(header: tictactoe.Header): function makes a function that gets each game once
---@return tictactoe.TournamentResult
function archive.load(paths, follow)
  local board, first_path, on_record, shards
  local highest, by_shard = 0, {}
  local function on_game(record)
    local fault, is_new = board:restore(record)
    if not is_new then return fault end
    if record.game > highest then highest = record.game end
    if shards then
      local shard = board.schedule:shard_of(record.game, shards)
      by_shard[shard] = (by_shard[shard] or 0) + 1
    end
    if on_record then on_record(record) end
  end
  for _, path in ipairs(paths) do
    local function on_header(header)
      if board then
        local difference = headers.difference(board.header, header)
        return difference
          and ("not the same tournament as %s: %s"):format(text.printable(first_path), difference)
      end
      board, first_path, shards = scoreboard.new(header), path, header.shard and header.shard[2]
      on_record = follow and follow(header)
    end
    reader.read(path, { on_header = on_header, on_game = on_game })
  end
  if not board then check.fail("%s holds no tournament", text.printable(paths[1])) end
  local result = standings.result(board)
  result.shard, result.missing = nil, find_missing(board, highest, by_shard)
  return result
end

return archive
