-- Which game is which. Nothing is stored for a game: all follows from its number.
--
-- Games are numbered from 1. They come in up to ten rounds, in each of which every pairing plays
-- a block of its games, so that standings taken midway are fair. A game's index counts from 0
-- within its pairing; the pairing's first player has X at even indices.

local ROUNDS = 10

---@class tictactoe.Schedule
---@field first integer[] each pairing's first player
---@field second integer[]
---@field games integer for each pairing
---@field total integer
---@field private block integer
local Schedule = {}
Schedule.__index = Schedule

---@param number integer
---@return integer pairing, integer index, integer rest games from this one to the end of its block
function Schedule:locate(number)
  local block = self.block
  local round_size = block * #self.first
  local earlier, place = (number - 1) // round_size * block, (number - 1) % round_size
  if earlier + block > self.games then block = self.games - earlier end
  return place // block + 1, earlier + place % block, block - place % block
end

---@param pairing integer
---@param index integer
---@return integer x, integer o
function Schedule:sides(pairing, index)
  if index % 2 == 0 then return self.first[pairing], self.second[pairing] end
  return self.second[pairing], self.first[pairing]
end

---Both games of a pair go to one shard, and every shard gets its part of every pairing.
---@param number integer
---@param shards integer
---@return integer
function Schedule:shard_of(number, shards)
  local pairing, index = self:locate(number)
  return ((pairing - 1) * ((self.games + 1) // 2) + index // 2) % shards + 1
end

---@param shard integer
---@param shards integer
---@return integer games
function Schedule:share(shard, shards)
  local pairs_each = (self.games + 1) // 2
  local games = 2 * ((#self.first * pairs_each + shards - shard) // shards)
  for pairing = 1, #self.first * (self.games % 2) do
    if (pairing * pairs_each - 1) % shards + 1 == shard then games = games - 1 end
  end
  return games
end

local schedule = {}

---@param header tictactoe.Header
---@return tictactoe.Schedule
function schedule.new(header)
  local first, second, players = {}, {}, #header.players
  if header.pairings then
    for i, pairing in ipairs(header.pairings) do
      first[i], second[i] = pairing[1], pairing[2]
    end
  else
    for a = 1, header.gauntlet and 1 or players do
      for b = a + 1, players do
        first[#first + 1], second[#second + 1] = a, b
      end
    end
  end
  local games = header.games
  local block = 2 * ((games + 2 * ROUNDS - 1) // (2 * ROUNDS))
  return setmetatable(
    { first = first, second = second, games = games, total = games * #first, block = block },
    Schedule
  )
end

return schedule
