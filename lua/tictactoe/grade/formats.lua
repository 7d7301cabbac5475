-- A grade as text, as JSON or as CSV.
local csv = require "tictactoe.arena.csv"
local json = require "dkjson"
local notation = require "tictactoe.notation"
local text = require "tictactoe.text"
local ttt = require "tictactoe"
local words = require "tictactoe.grade.words"

local formats = {}

local OTHER = { X = "O", O = "X" }
local BETTER_SHOWN = 8

local COUNTS =
  { "positions", "kept", "mistakes", "undecided", "forfeited", "missed_wins", "missed_blocks" }

---Rounded down, so that only a flawless bot shows 100%.
---@param report tictactoe.Grade
---@return string
local function percentage(report)
  return ("%.1f%%"):format(1000 * report.kept // report.positions / 10)
end

---@param report tictactoe.Grade
---@return string
local function summary(report)
  local scope = report.exhaustive and not report.stopped and "all " or ""
  local noun = report.exhaustive and "position" or "sampled position"
  local lines = {
    ("%s on %s: %s%s, seed %d"):format(
      text.printable(report.bot),
      text.shorten(tostring(report.rules), 40),
      scope,
      words.count(report.positions, noun),
      report.seed
    ),
    "",
  }
  local function add(label, count, note)
    lines[#lines + 1] = ("%-26s %7d%s"):format(label, count, note and "  " .. note or "")
  end
  add("Moves that keep the value", report.kept, percentage(report))
  add("Moves that give it away", report.mistakes)
  if report.undecided > 0 then add("Moves too hard to solve", report.undecided) end
  if report.forfeited > 0 then add("Forfeits", report.forfeited) end
  if not report.rules.misere then
    add("Wins in one move missed", report.missed_wins)
    add("Blocks missed", report.missed_blocks)
  end
  if report.stopped then lines[#lines + 1] = "\nStopped early, because the bot kept forfeiting." end
  return table.concat(lines, "\n")
end

---@param report tictactoe.Grade
---@param side tictactoe.Side
---@return string
local function every_game(report, side)
  local games = report.games[side]
  local tally = ("As %s against every reply: %s, %s, %s."):format(
    side,
    words.count(games.wins, "win"),
    words.count(games.draws, "draw"),
    words.count(games.losses, "loss", "losses")
  )
  if not games.shortest_loss then return tally .. "\n  No game beats it." end
  local moves = words.moves(report.rules, games.shortest_loss)
  if not ttt.replay(games.shortest_loss, report.rules):result() then
    moves = moves == "" and "a forfeit at once" or moves .. ", then a forfeit"
  end
  local excuse = report.value == OTHER[side] and "\n  Perfect play loses on this side too." or ""
  return ("%s\n  A shortest game that beats it: %s%s"):format(tally, moves, excuse)
end

---@param game tictactoe.Game
---@return string
local function indented_board(game)
  return "  " .. tostring(game):gsub("\n", "\n  ")
end

---@param mistake tictactoe.Mistake
---@param number integer
---@return string
local function mistake_text(mistake, number)
  local game, better = mistake.game, mistake.better or {}
  local shown = words.moves(game.rules, table.move(better, 1, BETTER_SHOWN, 1, {}))
  return ("Mistake %d: %s played %s, and now %s. Before it: %s%s.\n%s"):format(
    number,
    game:turn(),
    game.rules:name(mistake.cell),
    mistake.after.result == "draw" and "it is a draw" or words.value(mistake.after),
    words.value(mistake.before),
    better[1] and ", by " .. shown .. (#better > BETTER_SHOWN and " and more" or "") or "",
    indented_board(game)
  )
end

---@param forfeit tictactoe.GradeForfeit
---@return string
local function forfeit_text(forfeit)
  local lines = {
    ("%s (%s), first with %s to move here:"):format(
      words.count(forfeit.count, "forfeit"),
      forfeit.reason,
      forfeit.game:turn()
    ),
    indented_board(forfeit.game),
    text.lines(forfeit.message),
  }
  lines[#lines + 1] = forfeit.traceback and text.lines(forfeit.traceback)
  lines[#lines + 1] = forfeit.output
    and "It printed:\n" .. text.lines(forfeit.output):gsub("\n$", "")
  return table.concat(lines, "\n")
end

---@param report tictactoe.Grade
---@return string
function formats.table(report)
  local parts = { summary(report) }
  if report.games then
    local caveat = "\nIts moves vary, so another seed may find other games."
    parts[2] = every_game(report, "X")
      .. "\n"
      .. every_game(report, "O")
      .. (report.varies and caveat or "")
  end
  for _, forfeit in ipairs(report.forfeits) do
    parts[#parts + 1] = forfeit_text(forfeit)
  end
  for i, mistake in ipairs(report.worst) do
    parts[#parts + 1] = mistake_text(mistake, i)
  end
  return table.concat(parts, "\n\n")
end

local KEY_ORDER = {}
for key in
  ([[bot rules seed exhaustive stopped share positions kept mistakes undecided forfeited
  missed_wins missed_blocks games varies worst forfeits X O wins draws losses shortest_loss
  position turn cell before after better result plies reason count message]]):gmatch "%S+"
do
  KEY_ORDER[#KEY_ORDER + 1] = key
end

---@param report tictactoe.Grade
---@return string
function formats.json(report)
  local shown = { share = report.kept / report.positions, worst = {}, forfeits = {} }
  local keys = { "seed", "exhaustive", "stopped", "games", "varies", table.unpack(COUNTS) }
  for _, key in ipairs(keys) do
    shown[key] = report[key]
  end
  shown.bot, shown.rules = text.printable(report.bot), tostring(report.rules)
  for i, mistake in ipairs(report.worst) do
    shown.worst[i] = {
      position = notation.board(mistake.game),
      turn = mistake.game:turn(),
      cell = mistake.cell,
      before = mistake.before,
      after = mistake.after,
      better = mistake.better,
    }
  end
  for i, forfeit in ipairs(report.forfeits) do
    shown.forfeits[i] = {
      position = notation.board(forfeit.game),
      reason = forfeit.reason,
      count = forfeit.count,
      message = text.lines(forfeit.message),
    }
  end
  return json.encode(shown, { keyorder = KEY_ORDER, indent = true }) --[[@as string]]
end

---@param report tictactoe.Grade
---@return string
function formats.csv(report)
  local share = tonumber(("%.6f"):format(report.kept / report.positions))
  local names, row =
    { "bot", "rules", "seed", "share" }, { report.bot, tostring(report.rules), report.seed, share }
  local function add(name, value)
    names[#names + 1], row[#row + 1] = name, value
  end
  for _, name in ipairs(COUNTS) do
    add(name, report[name])
  end
  for _, side in ipairs { "X", "O" } do
    add("losses_as_" .. side, report.games and report.games[side].losses or "")
  end
  return table.concat(names, ",") .. "\n" .. csv.row(row)
end

return formats
