local check = require "tictactoe.check"
local csv = require "tictactoe.arena.csv"
local file = require "tictactoe.notation.file"
local flags = require "tictactoe.cli.notation_flags"
local json = require "dkjson"
local notation = require "tictactoe.notation"
local progress = require "tictactoe.cli.progress"
local solving = require "tictactoe.solving"
local study = require "tictactoe.cli.solve.study"
local text = require "tictactoe.text"
local ttt = require "tictactoe"
local view = require "tictactoe.cli.solve.view"
local words = require "tictactoe.grade.words"

local solve = {}

local UNSOLVED = 1
local KEY_ORDER =
  { "rules", "line", "position", "turn", "cell", "name", "result", "plies", "moves" }

---@param command table argparse's
function solve.declare(command)
  command:option("--rules", "A name such as connect4 or gomoku, or WIDTH,HEIGHT,K."):argname "R"
  flags.declare(command)
  command:option("--file", "Solve a board or a list of moves on each line."):argname "FILE"
  command:flag("--weak", "Find who wins, but not how soon. Often much quicker.")
  for _, option in ipairs {
    { "--time", "SECONDS", "Give up on a position after this long." },
    { "--nodes", "N", "Give up on a position after this many nodes." },
    { "--memory", "MIB", "The most that the table grows to. Default: 64." },
    { "--threads", "N", "Default: 1." },
  } do
    command:option(option[1], option[3]):argname(option[2]):convert(function(typed)
      return tonumber(typed) or typed
    end)
  end
  command:option("--format", "How to print the result.", "table"):choices { "table", "json", "csv" }
end

---@param value table
---@return string
local function encode(value)
  return json.encode(value, { keyorder = KEY_ORDER }) --[[@as string]]
end

---@param game tictactoe.Game
---@param found tictactoe.Study
---@return table[] # a move that was not solved has the result "limit"
local function list_moves(game, found)
  local moves = {}
  for i, cell in ipairs(game:moves()) do
    local value = found.values[cell] or { result = "limit" }
    moves[i] =
      { cell = cell, name = game.rules:name(cell), result = value.result, plies = value.plies }
  end
  return moves
end

---@type table<string, fun(game: tictactoe.Game, found: tictactoe.Study): string>
local POSITION_FORMATS = { table = view.text }

function POSITION_FORMATS.json(game, found)
  return encode {
    rules = tostring(game.rules),
    position = notation.board(game),
    turn = game:turn(),
    result = found.result,
    plies = found.plies,
    moves = list_moves(game, found),
    best_line = found.line,
  }
end

function POSITION_FORMATS.csv(game, found)
  local lines = { "cell,name,result,plies" }
  for i, move in ipairs(list_moves(game, found)) do
    lines[i + 1] = csv.row { move.cell, move.name, move.result, move.plies or "" }
  end
  return table.concat(lines, "\n")
end

---@param game tictactoe.Game
---@param options tictactoe.OneSolveOptions
---@param format string
local function solve_position(game, options, format)
  local bar <close> = progress.new(#game:moves(), "moves")
  local found = study.make(game, options, {
    on_slow = function()
      io.stderr:write "Still solving. Ctrl-C stops it, and --time sets a limit.\n"
    end,
    on_move = function(solved)
      bar:update(solved)
    end,
  })
  bar:close()
  if not found then error("the limit came before the position was solved", 0) end
  io.stdout:write(POSITION_FORMATS[format](game, found), "\n")
  if not found.whole then
    io.stdout:flush()
    io.stderr:write "Not every detail was solved within the limit; a longer --time allows more.\n"
  end
end

---What comes before, for, between and after the rows of a file's results.
local FILE_FORMATS = {
  table = {
    row = function(row)
      local value = row.result == "limit" and "limit" or words.value(row)
      return ("%s\t%s\n"):format(text.printable(row.position), value)
    end,
  },
  csv = {
    before = "line,position,result,plies\n",
    row = function(row)
      return csv.row { row.line, row.position, row.result, row.plies or "" } .. "\n"
    end,
  },
  json = { before = '{"positions":[\n', row = encode, between = ",\n", after = "\n]}\n" },
}

---@param positions tictactoe.FilePosition[]
---@param options tictactoe.OneSolveOptions
---@param format table
---@return integer? status
local function solve_file(positions, options, format)
  local solver, unsolved = solving.native(options), 0
  local bar <close> = progress.new(#positions, "positions")
  io.stdout:write(format.before or "")
  for i, entry in ipairs(positions) do
    local result, plies = solver:solve(entry.game, options.weak, options.nodes, options.time)
    local row = { line = entry.line, position = text.lines(entry.text), result = result or "limit" }
    row.plies, unsolved = result and plies, unsolved + (result and 0 or 1)
    bar:close()
    io.stdout:write(i > 1 and format.between or "", format.row(row))
    bar:update(i)
  end
  bar:close()
  io.stdout:write(format.after or "")
  if unsolved == 0 then return nil end
  io.stdout:flush()
  io.stderr:write(("The limit came first for %s.\n"):format(words.count(unsolved, "position")))
  return UNSOLVED
end

---@param args table
---@return integer? status
function solve.run(args)
  local options, rules = {}, ttt.rules(args.rules)
  for name, kind in pairs(solving.OPTIONS) do
    if args[name] ~= nil then options[name] = check.argument("--" .. name, args[name], kind) end
  end
  if not args.file then return solve_position(flags.game(args, rules), options, args.format) end
  if args.board or args.moves then error("give only one of --board, --moves and --file", 0) end
  local positions, problem = file.positions(args.file, rules, flags.options(args))
  if not positions then error(flags.reword(problem or ""), 0) end
  return solve_file(positions, options, FILE_FORMATS[args.format])
end

return solve
