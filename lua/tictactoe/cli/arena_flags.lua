-- The flags that `tournament`, `versus` and `grade` share.
local check = require "tictactoe.check"
local settings = require "tictactoe.arena.settings"

local flags = {}

---Text that is no number stays as it is, for the library's own check to name it.
---@param typed string
---@return number|string
local function number(typed)
  return tonumber(typed) or typed
end

---@param command table argparse's
function flags.declare_limits(command)
  command:option("--rules", "A name such as connect4 or gomoku, or WIDTH,HEIGHT,K."):argname "R"
  command
    :option("--seed", "Makes the run repeatable. Default: chosen at random, and shown.")
    :argname("S")
    :convert(number)
  command
    :option("--time", ("Seconds a move. Default: %g."):format(settings.DEFAULT_TIME))
    :argname("SECONDS")
    :convert(number)
  command
    :option("--memory", ("Memory for each bot. Default: %g."):format(settings.DEFAULT_MEMORY))
    :argname("MIB")
    :convert(number)
  command:flag("--no-builtins", "Hide the solver and the built-in bots from bot files.")
end

---@param args table
---@return { rules: string?, seed: integer?, time: number?, memory: number?, no_builtins: boolean? }
function flags.limits(args)
  return {
    rules = args.rules,
    seed = args.seed,
    time = args.time,
    memory = args.memory,
    no_builtins = args.no_builtins,
  }
end

---@param command table argparse's
---@param help { games: string, openings: string } what differs between the commands
function flags.declare(command, help)
  flags.declare_limits(command)
  command:option("--games", help.games):argname("N"):convert(number)
  command
    :option("--jobs", "Games played at once. Default: one for each core.")
    :argname("N")
    :convert(number)
  command:flag("--gauntlet", "Play only the first player against each of the others.")
  command
    :option("--openings", "Start from these, each with both colours. " .. help.openings)
    :argname "FILE|random:PLIES"
  command
    :option("--out", "Append the games to this file. The same command resumes it.")
    :argname "FILE.jsonl"
  command
    :option("--shard", "Play one share of N; needs --seed. `report` merges the files.")
    :argname "I/N"
  command:option("--format", "How to print the result.", "table"):argname "table|json|csv"
end

---@param args table
---@param players string[]
---@return tictactoe.TournamentOptions
function flags.options(args, players)
  if args.format == "html" or args.format == "sgf" then
    check.fail(
      "for %s, give --out FILE, then run: tictactoe report FILE --format %s",
      args.format,
      args.format
    )
  end
  local options = flags.limits(args) --[[@as table]]
  for _, name in ipairs { "games", "jobs", "gauntlet", "openings", "out", "shard", "format" } do
    options[name] = args[name]
  end
  options.players = players
  return options
end

return flags
