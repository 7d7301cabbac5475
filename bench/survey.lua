-- Every library call on named boards and on their untuned neighbours, to show any cliff.
--   bench/survey.lua [PATTERN]   only the calls whose name matches
local measure = require "bench.measure"
local ttt = require "tictactoe"

---Each cell is on three lines of four, scattered across the board.
---@return tictactoe.LinesTable
local function scattered_lines()
  local lines = {}
  for i = 1, 150 do
    lines[i] = { i, (i + 36) % 200 + 1, (i + 90) % 200 + 1, (i + 141) % 200 + 1 }
  end
  return { cells = 200, lines = lines }
end

local BOARDS = {
  { "3x3", "tictactoe" },
  { "4,3,3", "4,3,3" },
  { "misere5", "5,5,4,misere" },
  { "connect4", "connect4" },
  { "9,7,4,g", "9,7,4,gravity" },
  { "qubic", "qubic" },
  { "cube5", "5,5,5,layers=5" },
  { "gomoku", "gomoku" },
  { "16,16,5", "16,16,5" },
  { "19,19,6", "19,19,6" },
  { "32,32,5", "32,32,5" },
  { "custom", scattered_lines() },
}

---A position with a fifth of the board filled, or 20 marks. On a large board it has no forced win,
---which would end a search early.
---@param rules tictactoe.Rules
---@return tictactoe.Game
local function early_position(rules)
  for seed = 1, math.huge do
    local game, random = ttt.new(rules), ttt.bot("random", { seed = seed })
    while game:turn() and game:ply() < math.min(rules.cells / 5, 20) do
      game:play(random(game))
    end
    if game:turn() and #game:threats "X" + #game:threats "O" == 0 then
      local _, report = ttt.bot "search:seed=1"(game)
      if rules.cells <= 42 or not (report and report.result) then return game end
    end
  end
  error "unreachable"
end

---A call to time: makes, from a position, a function that may return how many units it did.
---@alias Call fun(game: tictactoe.Game): fun(): any

---@param name string
---@param ... any
---@return Call
local function method(name, ...)
  local argument = ...
  return function(game)
    return function()
      game[name](game, argument)
    end
  end
end

---@param read function
---@param write fun(game: tictactoe.Game): any
---@return Call
local function reading(read, write)
  return function(game)
    local text, rules = write(game), read ~= ttt.load and game.rules or nil
    return function()
      assert(read(text, rules))
    end
  end
end

---@param spec string
---@return Call
local function bot_move(spec)
  return function(game)
    local bot = ttt.bot(spec)
    return function()
      local _, report = bot(game)
      return spec:find "nodes" and report and report.nodes
    end
  end
end

---@type [string, Call][]
local CALLS = {
  {
    "ttt.new",
    function(game)
      local text = tostring(game.rules)
      return function()
        ttt.new(text)
      end
    end,
  },
  {
    "play and undo",
    function(game)
      local cell = game:moves()[1]
      return function()
        game:play(cell)
        game:undo()
      end
    end,
  },
  { "clone", method "clone" },
  { "moves", method "moves" },
  { "dead", method "dead" },
  { "marks", method("marks", "X") },
  { "threats", method("threats", "X") },
  { "scores", method "scores" },
  { "key", method "key" },
  { "canonical", method "canonical" },
  {
    "rules:lines(cell)",
    function(game)
      return function()
        game.rules:lines(5)
      end
    end,
  },
  {
    "tostring",
    function(game)
      return function()
        local _ = tostring(game)
      end
    end,
  },
  { "save", method "save" },
  { "load", reading(ttt.load, ttt.new().save) },
  { "parse", reading(ttt.parse, tostring) },
  { "replay", reading(ttt.replay, ttt.new().history) },
  {
    "perft 3, a leaf",
    function(game)
      return function()
        return ttt.perft(game, 3)
      end
    end,
  },
  {
    "playouts, a move",
    function(game)
      local moves = 0
      for seed = 1, 100 do
        local options =
          { rules = game.rules, opening = game:history(), seed = seed, stop_dead = false }
        moves = moves + #ttt.play("random", "random", options).moves - game:ply()
      end
      return function()
        ttt.playouts(game, 10000)
        return 100 * moves
      end
    end,
  },
  {
    "ttt.play, a move",
    function(game)
      local random, options = ttt.bot "random", { rules = game.rules, seed = 0 }
      return function()
        options.seed = options.seed + 1
        return #ttt.play(random, random, options).moves
      end
    end,
  },
  { "classic", bot_move "classic" },
  { "lines", bot_move "lines" },
  { "easy", bot_move "easy" },
  { "hard", bot_move "hard" },
  { "search, a node", bot_move "search:nodes=20000" },
  { "mcts, a simulation", bot_move "mcts:nodes=2000" },
  {
    "solve, a node",
    function(game)
      local solver = ttt.solver()
      if solver:solve(game, { nodes = 50000 }) then return nil end
      return function()
        ttt.solve(game, { nodes = 50000 })
        return 50000
      end
    end,
  },
}

local function print_row(first, cells)
  print(("%-19s" .. ("%9s"):rep(#cells)):format(first, table.unpack(cells)))
end

local names, games = {}, {}
for i, board in ipairs(BOARDS) do
  names[i], games[i] = board[1], early_position(ttt.rules(board[2]))
end
print_row("nanoseconds", names)
for _, call in ipairs(CALLS) do
  if call[1]:find(arg[1] or "") then
    local cells = {}
    for i, game in ipairs(games) do
      local work = call[2](game)
      cells[i] = work and measure.short(1e9 / measure.rate(measure.batched(work), 0.1)) or "-"
    end
    print_row(call[1], cells)
  end
end
