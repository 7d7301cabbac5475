-- What the page's script needs to step through games.
local blunders = require "tictactoe.report.html.blunders"
local numbering = require "tictactoe.notation.numbering"
local text = require "tictactoe.text"
local ttt = require "tictactoe"

local viewer = {}

local MAX_DETAIL_BYTES = 2000

---@param rules tictactoe.Rules
---@return table
local function describe_board(rules)
  local width, height, layers = numbering.shape(rules)
  local names = {}
  for cell = 1, rules.cells do
    names[cell] = rules:name(cell)
  end
  return {
    width = width,
    height = height,
    layers = layers,
    names = names,
    first = rules.first,
    custom = not rules.width,
  }
end

---@param game tictactoe.Game
---@return integer[]
local function winning_cells(game)
  local cells = ttt.set {}
  for _, line in ipairs(game:winning_lines()) do
    cells = cells + line
  end
  return cells:cells()
end

---@param detail any
---@return string?
local function shorten(detail)
  if type(detail) ~= "string" or detail == "" then return nil end
  return text.lines(text.shorten(detail, MAX_DETAIL_BYTES))
end

---@param entry table
---@param review tictactoe.Review
local function annotate(entry, review)
  entry.values, entry.blunders = review.values, {}
  for number = entry.opening + 1, #entry.moves do
    local better = review.better[number]
    if better then table.insert(entry.blunders, { number = number, better = better }) end
  end
end

---@param rules_text string
---@param result table a tournament's result
---@param records table[]
---@return table
function viewer.data(rules_text, result, records)
  local rules, players, place, entries, games = ttt.rules(rules_text), {}, {}, {}, {}
  for i, row in ipairs(result.standings) do
    players[i], place[row.name] = text.printable(row.name), i - 1
  end
  for i, record in ipairs(records) do
    local game, problem = ttt.replay(record.moves, rules)
    games[i] = game or error(("game %d cannot be replayed: %s"):format(record.game, problem), 0)
    entries[i] = {
      number = record.game,
      X = place[record.X],
      O = place[record.O],
      result = record.result,
      reason = record.reason,
      moves = games[i]:history(),
      opening = record.opening or 0,
      winning = winning_cells(games[i]),
      message = shorten(record.message),
      traceback = shorten(record.traceback),
      output = shorten(record.output),
    }
  end
  for i, review in ipairs(blunders.review(games)) do
    annotate(entries[i], review)
  end
  return { board = describe_board(rules), players = players, games = entries }
end

return viewer
