-- The result of a tournament: standings, crosstable and ratings, from a scoreboard.
local formats = require "tictactoe.arena.formats"
local verdict = require "tictactoe.arena.verdict"

local standings = {}

---@class tictactoe.Standing
---@field rank integer
---@field name string
---@field games integer
---@field wins integer
---@field draws integer
---@field losses integer forfeits included
---@field forfeits integer
---@field points number
---@field score number points a game
---@field elo number
---@field elo_low number
---@field elo_high number
---@field reasons tictactoe.Reasons[] why it forfeited, commonest first

---@alias tictactoe.Meeting { wins: integer, draws: integer, losses: integer }

---@class tictactoe.TournamentResult
---@field standings tictactoe.Standing[] best first
---@field players table<string, tictactoe.Standing>
---@field crosstable table<string, table<string, tictactoe.Meeting>> by name, then by opponent
---@field rules string
---@field seed integer
---@field games integer
---@field distinct integer
---@field distinct_capped boolean there are at least `distinct`
---@field repeats integer games that add nothing to an interval or a verdict
---@field openings? string
---@field shard? string
---@field excluded { name: string, message: string }[] files that could not play
---@field versus? tictactoe.Versus
---@field missing? tictactoe.Missing
---@field interrupted? boolean

---@param by_reason table<string, tictactoe.Reasons>?
---@return tictactoe.Reasons[]
---@return integer forfeits
local function list_reasons(by_reason)
  local reasons, forfeits = {}, 0
  for _, entry in pairs(by_reason or {}) do
    reasons[#reasons + 1], forfeits = entry, forfeits + entry.count
  end
  table.sort(reasons, function(a, b)
    return a.count > b.count or (a.count == b.count and a.game < b.game)
  end)
  return reasons, forfeits
end

---@param result tictactoe.TournamentResult
---@param row tictactoe.Standing
---@param opponent string
local function add_meeting(result, row, opponent, wins, draws, losses)
  local meetings = result.crosstable[row.name]
  meetings[opponent] = meetings[opponent] or { wins = 0, draws = 0, losses = 0 }
  local met = meetings[opponent]
  met.wins, met.draws, met.losses = met.wins + wins, met.draws + draws, met.losses + losses
  row.wins, row.draws, row.losses = row.wins + wins, row.draws + draws, row.losses + losses
end

---By share of the points, so that a gauntlet ranks fairly; then points against those level on that,
---then wins, then fewer forfeits, then name.
---@param result tictactoe.TournamentResult
local function rank(result)
  local keys = {}
  for _, row in ipairs(result.standings) do
    local lead = 0
    for opponent, met in pairs(result.crosstable[row.name]) do
      if result.players[opponent].score == row.score then lead = lead + met.wins - met.losses end
    end
    keys[row] = { row.games > 0 and -row.score or 1, -lead, -row.wins, row.forfeits, row.name }
  end
  table.sort(result.standings, function(a, b)
    for i, key in ipairs(keys[a]) do
      if key ~= keys[b][i] then return key < keys[b][i] end
    end
    return false
  end)
  for place, row in ipairs(result.standings) do
    row.rank = place
  end
end

---@param board tictactoe.Scoreboard
---@param result tictactoe.TournamentResult
local function fill_rows(board, result)
  local rows, schedule = result.standings, board.schedule
  for i, player in ipairs(board.header.players) do
    local row = { name = player.name, wins = 0, draws = 0, losses = 0 }
    row.reasons, row.forfeits = list_reasons(board.forfeits[i])
    rows[i], result.players[row.name], result.crosstable[row.name] = row, row, {}
  end
  for pairing = 1, #schedule.first do
    local first, second = rows[schedule.first[pairing]], rows[schedule.second[pairing]]
    local losses, draws, wins, repeats = board.tally:counts(pairing)
    result.repeats = result.repeats + repeats
    if wins + draws + losses > 0 then
      add_meeting(result, first, second.name, wins, draws, losses)
      add_meeting(result, second, first.name, losses, draws, wins)
    end
  end
  for _, row in ipairs(rows) do
    row.games, row.points = row.wins + row.draws + row.losses, row.wins + row.draws / 2
    row.points = math.tointeger(row.points) or row.points
    row.score = row.points / math.max(row.games, 1)
  end
end

---A rating comes from all games, so that it follows the points. Its interval counts repeats once,
---and is stretched if that would leave the rating out.
---@param board tictactoe.Scoreboard
---@param result tictactoe.TournamentResult with its rows still in the order of the players
local function rate_field(board, result)
  local rows = result.standings
  local elo, margin = board.tally:ratings(#rows)
  local centre, reach = elo, margin
  if result.repeats > 0 then
    centre, reach = board.tally:ratings(#rows, true)
  end
  for i, row in ipairs(rows) do
    row.elo, row.elo_low, row.elo_high = elo[i], centre[i] - reach[i], centre[i] + reach[i]
    if row.elo_low >= row.elo then row.elo_low = row.elo - margin[i] end
    if row.elo_high <= row.elo then row.elo_high = row.elo + margin[i] end
  end
end

---Each player is rated half the verdict's gap from 0.
---@param board tictactoe.Scoreboard
---@param result tictactoe.TournamentResult with its rows still in the order of the players
local function rate_match(board, result)
  local versus = verdict.judge(board.header.sprt, board:pairs())
  local a, b = result.standings[board.schedule.first[1]], result.standings[board.schedule.second[1]]
  a.elo, a.elo_low, a.elo_high = versus.elo / 2, versus.elo_low / 2, versus.elo_high / 2
  b.elo, b.elo_low, b.elo_high = -a.elo, -a.elo_high, -a.elo_low
  result.versus, versus.name, versus.opponent = versus, a.name, b.name
end

---@param board tictactoe.Scoreboard
---@param format? "table"|"json"|"csv" what it prints as
---@return tictactoe.TournamentResult
function standings.result(board, format)
  local header = board.header
  local result = {
    standings = {},
    players = {},
    crosstable = {},
    rules = header.rules,
    seed = header.seed,
    games = board.games,
    repeats = 0,
    openings = header.openings and tostring(header.openings.source),
    shard = header.shard and table.concat(header.shard, "/", 1, 2),
    excluded = header.excluded or {},
  }
  result.distinct, result.distinct_capped = board.tally:distinct()
  fill_rows(board, result)
  local rate = header.sprt and rate_match or rate_field
  rate(board, result)
  rank(result)
  return setmetatable(result, { __tostring = formats[format or "table"] })
end

return standings
