-- A tournament's result in words and columns.
local text = require "tictactoe.text"

local summary = {}

local MAX_CROSSTABLE = 32
local MAX_NAME, MAX_MESSAGE = 60, 160
local VERDICTS = {
  stronger = "%s is stronger than %s",
  weaker = "%s is weaker than %s",
  undecided = "%s against %s is undecided",
}

---@param name string
---@return string
local function show(name)
  return text.printable(text.shorten(name, MAX_NAME))
end

---@param count integer
---@param noun string
---@return string
local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param elo number
---@return string
local function signed(elo)
  return ("%+d"):format(math.floor(elo + 0.5))
end

---Lines of aligned columns: the second is to the left, the others to the right.
---@param rows string[][]
---@return string
local function align(rows)
  local widths, lines = {}, {}
  for _, row in ipairs(rows) do
    for column, cell in ipairs(row) do
      widths[column] = math.max(widths[column] or 0, text.width(cell))
    end
  end
  for i, row in ipairs(rows) do
    local cells = {}
    for column, cell in ipairs(row) do
      local padding = (" "):rep(widths[column] - text.width(cell))
      cells[column] = column == 2 and cell .. padding or padding .. cell
    end
    lines[i] = table.concat(cells, #row > 16 and " " or "  "):gsub(" +$", "")
  end
  return table.concat(lines, "\n")
end

---@param result tictactoe.TournamentResult
---@return string
local function standings(result)
  local rows = {
    {
      "#",
      "name",
      "games",
      "wins",
      "draws",
      "losses",
      "forfeits",
      "points",
      "score",
      "elo",
      "95% interval",
    },
  }
  for _, row in ipairs(result.standings) do
    local cells = { tostring(row.rank), show(row.name) }
    for _, count in ipairs { row.games, row.wins, row.draws, row.losses, row.forfeits } do
      cells[#cells + 1] = tostring(count)
    end
    local interval = signed(row.elo_low) .. " to " .. signed(row.elo_high)
    local figures =
      { ("%.1f"):format(row.points), ("%.1f%%"):format(100 * row.score), signed(row.elo), interval }
    rows[#rows + 1] = table.move(figures, 1, #figures, #cells + 1, cells)
  end
  return align(rows)
end

---@param result tictactoe.TournamentResult
---@return string?
local function crosstable(result)
  if result.versus or #result.standings > MAX_CROSSTABLE then return nil end
  local rows = { { "", "score (%) against" } }
  for place, row in ipairs(result.standings) do
    local cells = { tostring(place), show(row.name) }
    for column, opponent in ipairs(result.standings) do
      local met = result.crosstable[row.name][opponent.name]
      local share = met and (met.wins + met.draws / 2) / (met.wins + met.draws + met.losses)
      cells[column + 2] = share and ("%.0f"):format(100 * share) or "."
    end
    rows[1][place + 2], rows[place + 1] = tostring(place), cells
  end
  return align(rows)
end

---@param result tictactoe.TournamentResult
---@return string?
local function forfeits(result)
  local lines = { "Forfeits" }
  for _, row in ipairs(result.standings) do
    for _, entry in ipairs(row.reasons) do
      local message = text.printable(text.shorten(entry.message, MAX_MESSAGE))
      lines[#lines + 1] = ("  %s: %d %s, first in game %d: %s"):format(
        show(row.name),
        entry.count,
        entry.reason,
        entry.game,
        message
      )
    end
  end
  return lines[2] and table.concat(lines, "\n")
end

---@param versus tictactoe.Versus
---@return string answer
---@return string test
local function describe_versus(versus)
  local test = versus.sprt
  local answer = ("%s: %s Elo (95%%: %s to %s), likelihood of superiority %.1f%%."):format(
    VERDICTS[versus.verdict]:format(show(versus.name), show(versus.opponent)),
    signed(versus.elo),
    signed(versus.elo_low),
    signed(versus.elo_high),
    100 * versus.los
  )
  return answer,
    ("SPRT of %g against %s%g %sElo: %s, LLR %.2f (bounds %.2f, %.2f)."):format(
      test.elo0,
      test.either_way and "±" or "",
      test.elo1,
      test.model == "normalized" and "normalized " or "",
      versus.accepted and versus.accepted .. " accepted" or "no decision",
      versus.llr,
      versus.llr_low,
      versus.llr_high
    )
end

---@param items string[]
---@param more boolean
---@return string
local function listed(items, more)
  return table.concat(items, ", ") .. (more and " and more" or "")
end

---@param result tictactoe.TournamentResult
---@return string?
function summary.missing(result)
  local missing = result.missing
  if not missing then return nil end
  local shards = missing.shards[1]
      and ("; run shard %s"):format(listed(missing.shards, missing.more_shards))
    or ""
  return ("Missing: %s (%s)%s."):format(
    counted(missing.games, "game"),
    listed(missing.ranges, missing.more_ranges),
    shards
  )
end

---@param result tictactoe.TournamentResult
---@return string
function summary.title(result)
  return ("%s: %s, %s (%s%d distinct), seed %d%s"):format(
    show(result.rules),
    counted(#result.standings, "player"),
    counted(result.games, "game"),
    result.distinct_capped and "at least " or "",
    result.distinct,
    result.seed,
    result.shard and ", shard " .. result.shard or ""
  )
end

---What a reader of the standings must know, a sentence or two each.
---@param result tictactoe.TournamentResult
---@return string[]
function summary.notes(result)
  local notes = result.versus and { describe_versus(result.versus) } or {}
  notes[#notes + 1] = result.interrupted and "Interrupted: these are the standings so far." or nil
  notes[#notes + 1] = summary.missing(result)
  if result.repeats > 0 then
    notes[#notes + 1] = ("%s only repeated the same game, which counts once toward %s. %s"):format(
      counted(result.repeats, "game"),
      result.versus and "the verdict" or "an interval",
      result.openings and "More or longer openings would vary them."
        or "Vary them with --openings random:2."
    )
  end
  for _, file in ipairs(result.excluded) do
    notes[#notes + 1] = summary.excluded(file)
  end
  notes[#notes + 1] = not result.versus
      and "Ties are broken by head-to-head results, then wins, then fewer forfeits, then name."
    or nil
  return notes
end

---@param file { name: string, message: string }
---@return string
function summary.excluded(file)
  return ("%s does not play: %s"):format(show(file.name), text.printable(file.message))
end

---@param result tictactoe.TournamentResult
---@return string
function summary.table(result)
  local parts = { summary.title(result), standings(result) }
  parts[#parts + 1] = crosstable(result)
  parts[#parts + 1] = forfeits(result)
  parts[#parts + 1] = table.concat(summary.notes(result), "\n")
  return table.concat(parts, "\n\n")
end

return summary
