-- Gomoku matches at 100 ms a move. Each takes several minutes.
--
--   bench/strength.lua MANAGER OPENINGS ENGINE... [games=200] [theirs=100]
--
-- MANAGER is c-gomoku-cli. OPENINGS is a file of centre offsets; those that fit 15×15 are played
-- with both colours, in each rotation and reflection in turn. An ENGINE is a Gomocup program.
-- `theirs` gives the engines another limit in ms, since most hold back part of it.
local measure = require "bench.measure"

local TARGETS = { pela = 80, carbon = 80, wine = 80, pentazen = 50 }
local SIZE, FINISHED = 15, "Finished game %d+ %((%S+) vs %S+%): (%S+) {(.-)}"

local manager, openings, engines, given = arg[1], arg[2], {}, { games = 200, theirs = 100 }
for i = 3, #arg do
  local name, value = arg[i]:match "^(%a+)=(%d+)$"
  if name then
    given[name] = tonumber(value)
  else
    engines[#engines + 1] = arg[i]
  end
end
assert(
  #engines > 0,
  "usage: bench/strength.lua MANAGER OPENINGS ENGINE... [games=200] [theirs=100]"
)

local book = os.tmpname()
local file = assert(io.open(book, "w"))
for line in io.lines(openings) do
  local fits = line:find "%d"
  for offset in line:gmatch "%d+" do
    fits = fits and tonumber(offset) <= SIZE // 2
  end
  if fits then file:write(line:match "[^\r]*", "\n") end
end
file:close()

for _, engine in ipairs(engines) do
  local output = measure.output(table.concat({
    measure.quote(manager),
    "-engine name=ours cmd=pbrain-tictactoe tc=1000/0.1",
    ("-engine name=theirs tc=1000/%g"):format(given.theirs / 1000),
    measure.quote("cmd=" .. engine),
    ("-boardsize %d -games %d -repeat -transform -openings file=%s"):format(
      SIZE,
      given.games,
      book
    ),
  }, " "))

  local tally = { won = 0, drawn = 0, lost = 0, ours = 0, theirs = 0 }
  for first, result, reason in output:gmatch(FINISHED) do
    local outcome = result == "1/2-1/2" and "drawn"
      or (result == "1-0") == (first == "ours") and "won"
      or "lost"
    tally[outcome] = tally[outcome] + 1
    if outcome ~= "drawn" and not reason:find "five" then
      local culprit = outcome == "won" and "theirs" or "ours"
      tally[culprit] = tally[culprit] + 1
    end
  end
  local name, played =
    engine:match("[^/]*$"):gsub("^pbrain%-", ""):lower(), tally.won + tally.drawn + tally.lost
  local score, target = 100 * (tally.won + tally.drawn / 2) / played, TARGETS[name]
  measure.row(
    ("search against %s, %d games"):format(name, played),
    ("%.1f%%, +%d =%d -%d"):format(score, tally.won, tally.drawn, tally.lost),
    target and target .. "%",
    target and score >= target
  )
  measure.row(
    "  forfeits",
    ("ours %d, theirs %d"):format(tally.ours, tally.theirs),
    "none of ours",
    tally.ours == 0
  )
  io.stdout:flush()
end
os.remove(book)
