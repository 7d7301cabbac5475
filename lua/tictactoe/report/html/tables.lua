-- The page's tables: standings, crosstable and forfeits.
local markup = require "tictactoe.report.html.markup"
local text = require "tictactoe.text"

local each, escape = markup.each, markup.escape

local tables = {}

local MAX_CROSSTABLE_PLAYERS = 60
local MAX_MESSAGE_BYTES = 300

local STANDINGS = [[<table class="standings"><thead><tr><th>#</th><th class="name">Player</th>
<th>Points</th><th class="wide">Games</th><th class="wide">Won</th><th class="wide">Drawn</th>
<th class="wide">Lost</th><th class="wide">Forfeits</th><th>Elo</th>
<th class="wide">95%% interval</th><th class="plot"><span>%s</span><span>%s</span></th>
</tr></thead><tbody>%s</tbody></table>]]

local STANDING = [[<tr><td>%d</td><th class="name" scope="row">%s</th><td>%.14g</td>
<td class="wide">%d</td><td class="wide">%d</td><td class="wide">%d</td><td class="wide">%d</td>
<td class="wide">%d</td><td>%s</td><td class="wide">%s</td><td class="plot">%s</td></tr>]]

local ERROR_BAR = [[<svg role="img" aria-label="%s"><title>%s</title>
<line class="zero" x1="%s" x2="%s" y2="100%%"/>
<line class="interval" x1="%s" x2="%s" y1="50%%" y2="50%%"/>
<circle cx="%s" cy="50%%" r="4"/></svg>]]

local CROSSTABLE = [[<p class="aside">Each row’s score against each column, in per cent.%s</p>
<div class="scroll"><table class="crosstable"><tr><td></td>%s</tr>%s</table></div>]]

local FORFEITS = [[<table class="forfeits"><thead><tr><th class="name">Player</th>
<th class="name">Reason</th><th>Games</th><th class="name">The first of them</th></tr></thead>
<tbody>%s</tbody></table>]]

local FORFEIT = [[<tr><th class="name" scope="row">%s</th><td class="name">%s</td><td>%d</td>
<td class="message">%s <code>%s</code></td></tr>]]

---@param elo number
---@return string
local function signed(elo)
  local rounded = math.floor(elo + 0.5)
  return (rounded > 0 and "+" or rounded < 0 and "−" or "") .. math.abs(rounded)
end

---A link that filters the viewer. Players are given by their place in the standings, from 0.
---@param filter string
---@param label string
---@return string
local function link(filter, label)
  return ('<a href="#games" %s>%s</a>'):format(filter, label)
end

---@param result table
---@return string
function tables.standings(result)
  local low, high = -1, 1
  for _, row in ipairs(result.standings) do
    low, high = math.min(low, row.elo_low or 0), math.max(high, row.elo_high or 0)
  end
  local function at(elo)
    return ("%.1f%%"):format(100 * (elo - low) / (high - low))
  end
  local rows = each(result.standings, function(row, place)
    local elo, interval, bar = "", "", ""
    if row.elo and row.games > 0 then
      elo, interval = signed(row.elo), signed(row.elo_low) .. " to " .. signed(row.elo_high)
      local from, to = at(row.elo_low), at(row.elo_high)
      bar = ERROR_BAR:format(interval, interval, at(0), at(0), from, to, at(row.elo))
    end
    local name = link(('data-player="%d"'):format(place - 1), escape(row.name))
    -- stylua: ignore
    return STANDING:format(row.rank, name, row.points, row.games, row.wins, row.draws, row.losses,
      row.forfeits, elo, interval, bar)
  end)
  return STANDINGS:format(signed(low), signed(high), rows)
end

---@param tally? { wins: integer, draws: integer, losses: integer }
---@param pairing string
---@param filter string
---@return string
local function crosstable_cell(tally, pairing, filter)
  local games = tally and tally.wins + tally.draws + tally.losses or 0
  if not tally or games == 0 then return "<td></td>" end
  local score = (tally.wins + tally.draws / 2) / games
  local detail = ("%s: %d won, %d drawn, %d lost"):format(
    pairing,
    tally.wins,
    tally.draws,
    tally.losses
  )
  return ('<td class="%s" style="--heat:%.0f%%" title="%s">%s</td>'):format(
    score >= 0.5 and "ahead" or "behind",
    math.abs(score - 0.5) * 200,
    detail,
    link(filter, ("%.0f"):format(score * 100))
  )
end

---@param result table
---@return string
function tables.crosstable(result)
  local all = result.standings
  local shown = table.move(all, 1, math.min(#all, MAX_CROSSTABLE_PLAYERS), 1, {})
  local head = each(shown, function(row, place)
    return ('<th scope="col" title="%s">%d</th>'):format(escape(row.name), place)
  end)
  local body = each(shown, function(row, place)
    local name, met = escape(row.name), result.crosstable[row.name] or {}
    local cells = each(shown, function(opponent, other_place)
      local filter = ('data-player="%d" data-opponent="%d"'):format(place - 1, other_place - 1)
      return crosstable_cell(
        met[opponent.name],
        name .. " against " .. escape(opponent.name),
        filter
      )
    end)
    return ('<tr><th class="name" scope="row"><span>%d</span> %s</th>%s</tr>\n'):format(
      place,
      name,
      cells
    )
  end)
  local part = #shown < #all and (" The best %d of %d players are here."):format(#shown, #all) or ""
  return CROSSTABLE:format(part, head, body)
end

---@param result table
---@param games table[] the records that the viewer has
---@return string
function tables.forfeits(result, games)
  local viewable = {}
  for _, record in ipairs(games) do
    viewable[record.game] = true
  end
  local rows = each(result.standings, function(row)
    return each(row.reasons or {}, function(forfeit)
      local game = ("game %d"):format(forfeit.game)
      if viewable[forfeit.game] then game = link(('data-game="%d"'):format(forfeit.game), game) end
      local message = escape(text.shorten(forfeit.message or "", MAX_MESSAGE_BYTES))
      return FORFEIT:format(escape(row.name), escape(forfeit.reason), forfeit.count, game, message)
    end)
  end)
  return rows == "" and '<p class="aside">No game was forfeited.</p>' or FORFEITS:format(rows)
end

return tables
