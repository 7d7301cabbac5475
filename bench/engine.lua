-- mcts, search and jobs.   bench/engine.lua [openspiel=PROGRAM] [connect4=FOLDER] [positions=N]
--
-- PROGRAM GAME SIMULATIONS prints how many simulations a second OpenSpiel's MCTSBot runs from the
-- empty board, with one rollout each. FOLDER holds Pascal Pons's six sets of scored positions, of
-- which the first N that qualify in each are tried (default 200; 1000 is all).
local measure = require "bench.measure"
local ttt = require "tictactoe"
local uv = require "luv"

local given = {}
for _, argument in ipairs(arg) do
  local name, value = argument:match "^(%w+)=(.*)"
  given[name or ""] = value
end

local SPIEL_NAMES = { tictactoe = "tic_tac_toe", connect4 = "connect_four", gomoku = "gomoku" }

local function simulations(rules)
  local bot, game = ttt.bot "mcts:nodes=1000", ttt.new(rules)
  local rate = measure.rate(function()
    return select(2, bot(game)).nodes
  end)
  local figure, ratio = measure.short(rate) .. " simulations/s", nil
  if given.openspiel then
    local peer = tonumber(
      measure.output(("%s %s 1000"):format(measure.quote(given.openspiel), SPIEL_NAMES[rules]))
    )
    ratio = rate / peer
    figure = ("%s, %.1fx of %s"):format(figure, ratio, measure.short(peer))
  end
  measure.row("mcts, " .. rules, figure, "10x OpenSpiel", ratio and ratio >= 10)
end

---Seconds a move over the first moves of a game, with each bot's default budget.
local function move_time(spec, rules)
  local bot, game = ttt.bot(spec, { seed = 1 }), ttt.new(rules)
  return 1
    / measure.rate(function()
      game:reset()
      while not game:result() and game:ply() < 10 do
        game:play((bot(game)))
      end
      return game:ply()
    end, 0.5)
end

local function moves()
  local lines = {}
  for i, line in ipairs(ttt.rules("qubic"):lines()) do
    lines[i] = line:cells()
  end
  for _, rules in ipairs {
    "tictactoe",
    "connect4",
    "9,7,4,gravity",
    "gomoku",
    "19,19,6",
    "32,32,5",
    "5,5,4,misere",
    "qubic",
    "5,5,5,layers=5",
    { cells = 64, lines = lines },
  } do
    local search, mcts = move_time("search", rules), move_time("mcts", rules)
    local name = type(rules) == "string" and rules or "qubic as custom lines"
    measure.row(
      "a move, " .. name,
      ("search %.3g ms, mcts %.3g ms"):format(search * 1e3, mcts * 1e3)
    )
  end
end

local function jobs()
  local game = ttt.replay("h8 i9", "gomoku")
  local job = ttt.think("search:time=100", game)
  local start = uv.hrtime()
  for _ = 1, 1000000 do
    job:poll()
  end
  local nanoseconds = (uv.hrtime() - start) / 1000000
  job:stop()
  measure.row("job:poll()", ("%.0f ns"):format(nanoseconds), "1 us", nanoseconds <= 1000)

  local slowest = { think = 0, stop = 0 }
  for round = 1, 90 do
    collectgarbage()
    start = uv.hrtime()
    job = ttt.think(({ "search", "mcts", "perfect" })[round % 3 + 1], game, { time = 100 })
    slowest.think = math.max(slowest.think, (uv.hrtime() - start) / 1000)
    uv.sleep(round % 20)
    start = uv.hrtime()
    job:stop()
    slowest.stop = math.max(slowest.stop, (uv.hrtime() - start) / 1000)
  end
  measure.row(
    "job:stop(), slowest of 90",
    ("%.1f us"):format(slowest.stop),
    "2 ms",
    slowest.stop <= 2000
  )
  measure.row("ttt.think, slowest of 90", ("%.0f us"):format(slowest.think))
end

local function keeps_value(folder, most)
  local solver, kept, tried = ttt.solver(), 0, 0
  for _, set in ipairs {
    "begin-easy",
    "begin-medium",
    "begin-hard",
    "middle-easy",
    "middle-medium",
    "end-easy",
  } do
    local count = 0
    for line in io.lines(folder .. "/" .. set) do
      local columns, score = line:match "(%d+) (%-?%d+)"
      if #columns >= 12 and tonumber(score) >= 0 and count < most then
        local game = assert(ttt.replay(columns, "connect4"))
        local value = tonumber(score) > 0 and game:turn() or "draw"
        game:play((ttt.bot("search", { time = 0.1, seed = count })(game)))
        count, kept = count + 1, kept + (solver:solve(game, { weak = true }) == value and 1 or 0)
      end
    end
    tried = tried + count
  end
  local figure = ("%.2f%%, %d of %d"):format(100 * kept / tried, kept, tried)
  measure.row("search keeps connect4's value, 100 ms", figure, "99%", kept >= 0.99 * tried)
end

for _, rules in ipairs { "tictactoe", "connect4", "gomoku" } do
  simulations(rules)
end
moves()
jobs()
if given.connect4 then keeps_value(given.connect4, tonumber(given.positions) or 200) end
