-- The solver's speed, on one thread with 64 MiB unless a row says otherwise.
--
--   lua bench/solver.lua [data=FOLDER] [c4=PROGRAM] [pons=PROGRAM] [PART...]
--
-- FOLDER holds Pascal Pons's six Connect Four test sets (default: $TICTACTOE_DATA/connect4). Each
-- PROGRAM wraps a peer, ChristopheSteininger/c4 or PascalPons/connect4: it reads a position a line,
-- solves them all with one table, prints each score on a line, and ends with "seconds" and the
-- processor time that the solving took. The parts are `quick` and `boards`, which are the default,
-- and `slow` (the two long sets) and `empty` (the empty board), which take minutes with peers.
local measure = require "bench.measure"
local ttt = require "tictactoe"

local duration = measure.duration

local settings, parts = {}, {}
for _, word in ipairs(arg) do
  local name, value = word:match "^(%w+)=(.*)"
  if name then
    settings[name] = value
  else
    parts[#parts + 1] = word
  end
end
local data = os.getenv "TICTACTOE_DATA"
local folder = settings.data or data and data .. "/connect4"

---The least of several timings of each contestant; long ones are taken once. They take turns, so
---that a busy spell of the machine slows them all.
---@param timers (fun(): number)[]
---@param patience? number seconds for each, after which no round starts
---@return number[]
local function best_of(timers, patience)
  local best, spent = {}, 0
  for _ = 1, 50 do
    for i, time in ipairs(timers) do
      local seconds = time()
      best[i], spent = math.min(best[i] or seconds, seconds), spent + seconds
    end
    if spent > (patience or 3) * #timers then break end
  end
  return best
end

---@alias Case { moves: string, score: integer }

---@param cases Case[]
---@param threads integer
---@param clock fun(): number
---@return number seconds
local function time_ours(cases, threads, clock)
  local games, results, plies = {}, {}, {}
  for i, case in ipairs(cases) do
    games[i], results[i], plies[i] = assert(ttt.replay(case.moves, "connect4")), false, false
  end
  local solver = ttt.solver { memory = 64, threads = threads }
  solver:solve(ttt.replay("1212121", "connect4")) -- setting up is not timed for the peers either
  collectgarbage()
  local start = clock()
  for i = 1, #games do
    results[i], plies[i] = solver:solve(games[i])
  end
  local seconds = clock() - start
  for i, game in ipairs(games) do
    local size = plies[i] and 22 - math.ceil((game:ply() + plies[i]) / 2) or 0
    assert((results[i] == game:turn() and size or -size) == cases[i].score, cases[i].moves)
  end
  return seconds
end

---@param program string
---@param cases Case[]
---@return number seconds
local function time_peer(program, cases)
  local words = {}
  for i, case in ipairs(cases) do
    words[i] = measure.quote(case.moves)
  end
  local command = "printf '%%s\\n' %s | %s 2>/dev/null"
  local output = measure.output(command:format(table.concat(words, " "), measure.quote(program)))
  local next_score = output:gmatch "[^\n]+"
  for _, case in ipairs(cases) do
    assert(tonumber(next_score()) == case.score, "a peer disagrees on " .. case.moves)
  end
  return (assert(tonumber(output:match "seconds (%S+)")))
end

---@param name string
---@param cases Case[]
---@param peers string[]
local function compare(name, cases, peers)
  local timers, names = {}, {}
  timers[1] = function()
    return time_ours(cases, 1, os.clock)
  end
  for _, peer in ipairs(peers) do
    if settings[peer] then
      names[#timers + 1], timers[#timers + 1] =
        peer, function()
          return time_peer(settings[peer], cases)
        end
    end
  end
  local best = best_of(timers)
  local ours, figures, fastest = best[1], { duration(best[1] / #cases) }, nil
  for i = 2, #best do
    figures[i] = names[i] .. " " .. duration(best[i] / #cases)
    fastest = math.min(fastest or best[i], best[i])
  end
  if fastest then figures[#figures + 1] = ("%.2fx"):format(fastest / ours) end
  measure.row(name, table.concat(figures, ", "), "2x the peers", fastest and fastest >= 2 * ours)
end

---@param name string
---@param most? integer
local function compare_on_set(name, most)
  if not folder then return measure.row("connect4 " .. name, "needs data=FOLDER") end
  local cases = {}
  for line in io.lines(folder .. "/" .. name) do
    local moves, score = line:match "^(%d+) (%S+)"
    if #cases ~= most then cases[#cases + 1] = { moves = moves, score = tonumber(score) } end
  end
  compare(("connect4 %s, mean of %d"):format(name, #cases), cases, { "c4", "pons" })
end

local run = {}

function run.quick()
  for _, name in ipairs { "end-easy", "middle-easy", "middle-medium", "begin-easy" } do
    compare_on_set(name)
  end
end

function run.slow()
  compare_on_set "begin-medium"
  compare_on_set("begin-hard", 20)
end

function run.empty()
  local cases = { { moves = "", score = 1 } }
  local function timer(threads)
    return function()
      return time_ours(cases, threads, function()
        return require("luv").hrtime() / 1e9
      end)
    end
  end
  compare("connect4 empty board", cases, { "c4" })
  local one, two = table.unpack(best_of({ timer(1), timer(2) }, 12))
  local figure = ("%s, %.2fx"):format(duration(two), one / two)
  measure.row("connect4 empty board, two threads", figure, "1.6x one thread", one >= 1.6 * two)
end

function run.boards()
  for _, board in ipairs {
    { "3,3,3", "draw" },
    { "4,4,4", "draw", 0.01 },
    { "5,5,4", "draw", 1 },
    { "6,5,4", "X", 12 },
    { "6,6,5", "draw", 12 },
    { "7,7,5", "draw", 12 },
    { "qubic", "X", 12 },
    { "6,6,4,gravity", "O" },
    { "7,5,4,gravity", "draw" },
    { "5,4,4,misere", "draw" },
  } do
    local game, target, result = ttt.new(board[1]), board[3], nil
    local function time()
      local start = os.clock()
      result = ttt.solve(game, { weak = true, time = 40 })
      return os.clock() - start
    end
    local seconds = best_of({ time })[1]
    assert(not result or result == board[2], board[1])
    local figure = (result and "" or "unsolved after ") .. duration(seconds)
    measure.row(
      board[1] .. ", weak",
      figure,
      target and duration(target),
      target and seconds <= target
    )
  end
end

for _, part in ipairs(#parts > 0 and parts or { "quick", "boards" }) do
  assert(run[part], "the parts are quick, boards, slow and empty")()
end
