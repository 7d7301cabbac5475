local flags = require "tictactoe.cli.arena_flags"
local openings = require "tictactoe.arena.openings"
local tournament = require "tictactoe.cli.tournament"
local ttt = require "tictactoe"

local versus = {}

local DEFAULT_GAMES = 2000

---@param command table argparse's
function versus.declare(command)
  command:argument("a", "The bot in question."):argname "A"
  command:argument("b", "The bot to compare it with."):argname "B"
  local games = ("The most games to play. Default: %d."):format(DEFAULT_GAMES)
  flags.declare(command, { games = games, openings = "Default: random ones; `none` for none." })
  command
    :option(
      "--sprt",
      "Stop once A's lead is shown to be nearer one of these. Default: 0 against ±20."
    )
    :argname "ELO0,ELO1"
end

---@param args table
function versus.run(args)
  local options = flags.options(args, { args.a, args.b })
  options.games, options.sprt = options.games or DEFAULT_GAMES, args.sprt or true
  options.openings = options.openings or openings.default(ttt.rules(options.rules))
  tournament.conduct(options)
end

return versus
