-- Sets up the games of a schedule for the referee. A game depends on its number and the
-- tournament's seed alone, so it is the same in any process, shard or resumed run.
local core = require "tictactoe.core"
local loop = require "tictactoe.loop"
local openings = require "tictactoe.arena.openings"
local ttt = require "tictactoe"

local fixtures = {}

---@class tictactoe.GameRecord: tictactoe.Record
---@field game integer its number in the schedule
---@field X string
---@field O string
---@field opening? integer how many of the moves were given
---@field seed? integer after a forfeit, to play it again with ttt.play
---@field output? string the end of what the forfeiting bot printed

local EMPTY_BOARD = {}

---@param book integer[][]
---@param index integer
---@return integer[]
function fixtures.opening(book, index)
  return book[1] and book[index // 2 % #book + 1] or EMPTY_BOARD
end

---@param record tictactoe.Record of a game that was not drawn
---@param index integer
---@return 1|2 # whether the pairing's first or second player lost
function fixtures.loser(record, index)
  return (record.result == "O") == (index % 2 == 0) and 1 or 2
end

---Adds what the referee does not know.
---@param record tictactoe.Record
---@param header tictactoe.Header
---@param schedule tictactoe.Schedule
---@param book integer[][]
---@param number integer
---@return tictactoe.GameRecord
function fixtures.label(record, header, schedule, book, number)
  ---@cast record tictactoe.GameRecord
  local pairing, index = schedule:locate(number)
  local x, o = schedule:sides(pairing, index)
  record.game, record.X, record.O = number, header.players[x].name, header.players[o].name
  record.opening = book[1] and #fixtures.opening(book, index)
  record.seed = loop.FORFEITS[record.reason] and core.mix(header.seed, number) or nil
  return record
end

---Plays a game between a pairing's first and second player.
---@alias tictactoe.Play fun(number: integer, index: integer, first, second): tictactoe.Record

---@param header tictactoe.Header
---@param book integer[][]
---@param seeds_lua? boolean seed math.random for each game
---@return tictactoe.Play
function fixtures.player(header, book, seeds_lua)
  local options, game = { forfeit = true, time = header.time }, ttt.new(header.rules)
  local referee, mix, seed, has_book = loop.referee, core.mix, header.seed, book[1] ~= nil
  return function(number, index, first, second)
    game:reset()
    if has_book then openings.play(game, fixtures.opening(book, index)) end
    local game_seed = mix(seed, number)
    if seeds_lua then math.randomseed(game_seed) end
    if index & 1 == 0 then return referee(first, second, game, game_seed, options) end
    return referee(second, first, game, game_seed, options)
  end
end

return fixtures
