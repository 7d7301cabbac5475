-- `tictactoe play`: one game at the keyboard, or line by line in a pipe.
local Session = require "tictactoe.cli.play.session"
local flags = require "tictactoe.cli.notation_flags"
local save_file = require "tictactoe.cli.play.save_file"
local uv = require "luv"

local play = {}

local DEFAULT_OPPONENT = "medium"

---@param command any an argparse command
function play.declare(command)
  command:option("--rules", 'A name such as connect4, or "width,height,k".'):argname "R"
  command
    :option("--x", "Who plays X: human (the default), a bot's name or a bot file.")
    :argname "PLAYER"
  command
    :option("--o", ("Who plays O; by default %s, or human against a bot."):format(DEFAULT_OPPONENT))
    :argname "PLAYER"
  command:option("--seed", "Make the bots' choices repeat."):argname "S"
  command:option("--load", "Go on with a saved game."):argname "FILE"
  command:flag("--plain", "Play line by line, even in a terminal.")
  flags.declare(command)
end

---@param args table<string, any>
---@return tictactoe.Game
local function first_game(args)
  if not args.load then
    return flags.game(args, args.rules)
  elseif args.rules or args.board or args.moves then
    error("a saved game has its own rules and position: give --load without them", 0)
  end
  local game, problem = save_file.read(args.load)
  return game or error(problem, 0)
end

---@return boolean
local function has_screen()
  return uv.guess_handle(0) == "tty" and uv.guess_handle(1) == "tty" and os.getenv "TERM" ~= "dumb"
end

---@param args table<string, any>
---@return integer status
function play.run(args)
  local x = args.x or "human"
  local session = Session.new(first_game(args), {
    X = x,
    O = args.o or (x == "human" and DEFAULT_OPPONENT or "human"),
    seed = tonumber(args.seed) or args.seed,
    notation = flags.options(args),
  })
  local on_screen = has_screen() and not args.plain
  return require(on_screen and "tictactoe.cli.play.screen" or "tictactoe.cli.play.lines").run(
    session
  )
end

return play
