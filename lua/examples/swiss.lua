-- A Swiss: in each round, players with like scores meet, and no two meet twice.
--   lua swiss.lua [BOT...]   (no two the same)
local ttt = require "tictactoe"

local GAMES = 20
local DEFAULT =
  { "random", "classic", "lines", "classic:block=0", "classic:win=0", "random:seed=1" }
local specs = #arg > 0 and arg or DEFAULT

---@class SwissEntrant
---@field name string
---@field seeding integer
---@field points number
---@field met table<SwissEntrant, boolean>

---@type SwissEntrant[]
local field = {}
for seeding, spec in ipairs(specs) do
  field[seeding] = { name = spec, seeding = seeding, points = 0, met = {} }
end
-- Meeting this one is a bye. It never scores, so it falls to the lowest player who has had none.
local BYE = { name = "(bye)", seeding = #field + 1, points = 0, met = {} }
if #field % 2 == 1 then field[#field + 1] = BYE end

local function sort_field()
  table.sort(field, function(a, b)
    return a.points > b.points or (a.points == b.points and a.seeding < b.seeding)
  end)
end

---Pairs the leader with the nearest new opponent that lets the rest be paired too.
---@param waiting SwissEntrant[]
---@return SwissEntrant[][]?
local function pair_off(waiting)
  if #waiting == 0 then return {} end
  for place = 2, #waiting do
    local rest = table.move(waiting, 2, #waiting, 1, {})
    local opponent = table.remove(rest, place - 1)
    local boards = not waiting[1].met[opponent] and pair_off(rest)
    if boards then
      table.insert(boards, 1, { waiting[1], opponent })
      return boards
    end
  end
  return nil
end

local players = {}
for i, spec in ipairs(specs) do
  players[i] = { name = spec, bot = spec }
end

for round = 1, math.ceil(math.log(#specs, 2)) do
  local boards, pairings = assert(pair_off(field)), {}
  for _, board in ipairs(boards) do
    if board[1] ~= BYE and board[2] ~= BYE then
      pairings[#pairings + 1] = { board[1].name, board[2].name }
    end
  end

  local result =
    ttt.tournament { players = players, pairings = pairings, games = GAMES, seed = round }

  print("Round " .. round)
  for _, board in ipairs(boards) do
    local a, b = board[1], board[2]
    if a == BYE then
      a, b = b, a
    end
    local points = b == BYE and GAMES or result.players[a.name].points
    print(("  %s %g - %g %s"):format(a.name, points, GAMES - points, b.name))
    a.points, a.met[b] = a.points + points, true
    b.points, b.met[a] = b.points + GAMES - points, true
  end
  sort_field()
end

print "Standings"
for place = 1, #specs do
  print(("  %d. %s: %g"):format(place, field[place].name, field[place].points))
end
