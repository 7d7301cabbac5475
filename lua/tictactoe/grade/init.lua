-- Comparing a bot's moves with perfect play.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local games = require "tictactoe.grade.games"
local isolated = require "tictactoe.arena.isolated"
local positions = require "tictactoe.grade.positions"
local settings = require "tictactoe.arena.settings"
local ttt = require "tictactoe"

local grade = {}

grade.SMALL_BOARD_POSITIONS, grade.DEFAULT_SAMPLE, grade.MAX_POSITIONS = 10000, 500, 1000000

local MISTAKES_SHOWN = 5
local MOVE_NODES = 10 * positions.SAMPLE_NODES
local OTHER = { X = "O", O = "X" }

---Each of these costs a time limit or a new process, so a bot that keeps at it is not asked more.
local SLOW_FORFEITS, MOST_SLOW_FORFEITS = { time = true, memory = true, crash = true }, 10

---@class tictactoe.Mistake
---@field game tictactoe.Game
---@field cell integer
---@field before tictactoe.Value
---@field after tictactoe.Value its plies count the move
---@field better? integer[] moves known to keep the value

---@class tictactoe.GradeForfeit: tictactoe.Forfeit
---@field game tictactoe.Game the first position with this reason
---@field count integer

---@class tictactoe.Grade
---@field bot string
---@field rules tictactoe.Rules
---@field seed integer
---@field exhaustive boolean
---@field stopped? boolean by repeated forfeits, before the last position
---@field positions integer that were asked
---@field kept integer
---@field mistakes integer
---@field undecided integer moves too hard to solve
---@field forfeited integer
---@field missed_wins integer
---@field missed_blocks integer
---@field worst tictactoe.Mistake[]
---@field forfeits tictactoe.GradeForfeit[] one for each reason
---@field games? table<tictactoe.Side, tictactoe.EveryGame>
---@field value? tictactoe.Result of the empty board, with `games`
---@field varies? boolean whether other seeds gave other moves in those games

---@class tictactoe.GradeOptions
---@field rules? tictactoe.RulesLike
---@field seed? integer
---@field time? number
---@field memory? number
---@field no_builtins? boolean
---@field positions? integer

---@param array integer[]
---@param wanted integer
---@return boolean
local function holds(array, wanted)
  for _, item in ipairs(array) do
    if item == wanted then return true end
  end
  return false
end

---@param report tictactoe.Grade
---@param game tictactoe.Game
---@param cell integer
local function count_oversights(report, game, cell)
  if game.rules.misere then return end
  local side = game:turn() --[[@as tictactoe.Side]]
  local wins, blocks = game:threats(side), game:threats(OTHER[side])
  if wins[1] then
    report.missed_wins = report.missed_wins + (holds(wins, cell) and 0 or 1)
  elseif blocks[1] and not holds(blocks, cell) then
    report.missed_blocks = report.missed_blocks + 1
  end
end

---@param report tictactoe.Grade
---@param game tictactoe.Game
---@param forfeit tictactoe.Forfeit
local function count_forfeit(report, game, forfeit)
  report.forfeited = report.forfeited + 1
  for _, earlier in ipairs(report.forfeits) do
    if earlier.reason == forfeit.reason then
      earlier.count = earlier.count + 1
      return
    end
  end
  ---@cast forfeit tictactoe.GradeForfeit
  forfeit.game, forfeit.count = game, 1
  table.insert(report.forfeits, forfeit)
end

---@param solver tictactoe.Solver
---@param game tictactoe.Game
---@param cell integer
---@param options tictactoe.SolveOptions
---@return tictactoe.Value?
local function value_of_move(solver, game, cell, options)
  game:play(cell)
  local result, plies = solver:solve(game, options)
  game:undo()
  return result and { result = result, plies = plies and plies + 1 }
end

---A win turned into a loss is worst, then a draw turned into one; then the quickest to be punished.
---@param mistake tictactoe.Mistake
---@return number
local function badness(mistake)
  local side = mistake.game:turn()
  local harm = (mistake.after.result == OTHER[side] and 2 or 0)
    + (mistake.before.result == side and 1 or 0)
  return harm + 1 / (1 + (mistake.after.plies or mistake.before.plies or core.MAX_CELLS))
end

---The worst few that are not images of one another, each with the moves it should have played.
---@param mistakes tictactoe.Mistake[]
---@param solver tictactoe.Solver
---@return tictactoe.Mistake[]
local function pick_worst(mistakes, solver)
  local limits, ranks = { nodes = positions.SAMPLE_NODES }, {}
  for i, mistake in ipairs(mistakes) do
    local result, plies = solver:solve(mistake.game, limits)
    mistake.before.plies = result and plies --[[@as integer?]]
    mistake.after = value_of_move(solver, mistake.game, mistake.cell, limits) or mistake.after
    ranks[mistake] = { badness(mistake), i }
  end
  table.sort(mistakes, function(a, b)
    a, b = ranks[a], ranks[b]
    return a[1] > b[1] or a[1] == b[1] and a[2] < b[2]
  end)
  local worst, seen = {}, {}
  limits.weak = true
  for _, mistake in ipairs(mistakes) do
    local key = mistake.game:canonical()
    if not seen[key] and #worst < MISTAKES_SHOWN then
      seen[key], worst[#worst + 1], mistake.better = true, mistake, {}
      for _, cell in ipairs(mistake.game:moves()) do
        local value = value_of_move(solver, mistake.game, cell, limits)
        if value and value.result == mistake.before.result then
          table.insert(mistake.better, cell)
        end
      end
    end
  end
  return worst
end

---Asks for a move in each position, and gives the moves by the positions' keys.
---@param report tictactoe.Grade
---@param bot tictactoe.Isolated
---@param questions tictactoe.Question[]
---@param solver tictactoe.Solver
---@param on_asked fun(count: integer)
---@return table<string, integer>
local function examine(report, bot, questions, solver, on_asked)
  local moves, mistakes, slow_forfeits = {}, {}, 0
  local limits = { weak = true, nodes = not report.exhaustive and MOVE_NODES or nil }
  for i, question in ipairs(questions) do
    report.stopped = slow_forfeits == MOST_SLOW_FORFEITS or nil
    if report.stopped then break end
    local game = question.game
    local cell, forfeit = bot:ask(game, core.mix(report.seed, i))
    if cell then
      local after = value_of_move(solver, game, cell, limits)
      local kind = after and (after.result == question.result and "kept" or "mistakes")
        or "undecided"
      report[kind], moves[game:key()] = report[kind] + 1, cell
      if kind == "mistakes" then
        mistakes[#mistakes + 1] =
          { game = game, cell = cell, before = { result = question.result }, after = after }
      end
      count_oversights(report, game, cell)
    elseif forfeit then
      count_forfeit(report, game, forfeit)
      slow_forfeits = slow_forfeits + (SLOW_FORFEITS[forfeit.reason] and 1 or 0)
    end
    report.positions = i
    on_asked(i)
  end
  report.worst = pick_worst(mistakes, solver)
  return moves
end

---Plays those moves against every reply, and asks for each again to see whether it varies.
---@param report tictactoe.Grade
---@param bot tictactoe.Isolated
---@param moves table<string, integer>
local function play_every_game(report, bot, moves)
  local asked = report.positions
  local function move_in(game)
    local cell = moves[game:key()]
    asked = asked + 1
    report.varies = report.varies
      or cell ~= nil and bot:ask(game, core.mix(report.seed, asked)) ~= cell
    return cell
  end
  report.games = { X = games.as(report.rules, "X", move_in) }
  report.games.O = games.as(report.rules, "O", move_in)
end

---@param spec string
---@param options tictactoe.GradeOptions
---@param on_progress fun(done: integer, total: integer, unit: string)
---@return tictactoe.Grade
function grade.run(spec, options, on_progress)
  local rules, solver, wanted = ttt.rules(options.rules), ttt.solver(), options.positions
  if wanted then check.argument("positions", wanted, check.integer(1, grade.MAX_POSITIONS)) end
  local seed = math.floor(check.argument("seed", options.seed or settings.new_seed(), check.seed))
  local bot <close> = isolated.open(spec, {
    rules = rules,
    time = options.time,
    memory = options.memory,
    no_builtins = options.no_builtins,
  })
  local every = positions.every(rules, wanted or grade.SMALL_BOARD_POSITIONS, solver)
  wanted = math.floor(wanted or grade.DEFAULT_SAMPLE)
  local questions = every
    or positions.sample(rules, wanted, seed, solver, function(found)
      on_progress(found, wanted, "positions found")
    end)
  if not questions[1] then
    check.fail "found no position under these rules that is easy to solve"
  end

  local report =
    { bot = bot.name, rules = rules, seed = seed, exhaustive = every ~= nil, forfeits = {} }
  for count in
    ("positions kept mistakes undecided forfeited missed_wins missed_blocks"):gmatch "%S+"
  do
    report[count] = 0
  end
  local moves = examine(report, bot, questions, solver, function(asked)
    on_progress(asked, #questions, "positions")
  end)
  if every and not report.stopped then
    report.value = every[1].result
    play_every_game(report, bot, moves)
  end
  return report
end

return grade
