local arena = require "tictactoe.arena"
local flags = require "tictactoe.cli.arena_flags"
local progress = require "tictactoe.cli.progress"
local standings = require "tictactoe.arena.standings"
local summary = require "tictactoe.arena.summary"

local tournament = {}

---@param command table argparse's
function tournament.declare(command)
  command
    :argument("players", "Built-in bots, bot files, folders of them, or brain:PATH.")
    :args("+")
    :argname "PLAYER|FOLDER"
  flags.declare(
    command,
    { games = "Games for each pairing. Default: 100.", openings = "Default: none." }
  )
end

---@param run tictactoe.Run
local function play_with_progress(run)
  local _ <close> = run
  local bar <close> = progress.new(run.total, "games", run.board.games)
  function run.on_progress(games)
    bar:update(games)
  end
  run:play()
end

---Plays a tournament and prints its result; after Ctrl-C, the result so far.
---@param options tictactoe.TournamentOptions
function tournament.conduct(options)
  local run = arena.prepare(options)
  for _, file in ipairs(run.board.header.excluded or {}) do
    io.stderr:write(summary.excluded(file), "\n")
  end
  if run.board.games > 0 then
    io.stderr:write(("Resuming after %d of %d games.\n"):format(run.board.games, run.total))
  end
  local finished, failure = pcall(play_with_progress, run)
  if not finished and not tostring(failure):find "interrupted!$" then error(failure, 0) end
  local result = standings.result(run.board, options.format)
  result.interrupted = not finished or nil
  if options.format == "table" then result.excluded = {} end -- said once already
  io.stdout:write(tostring(result), "\n")
  if options.format == "csv" then
    io.stderr:write(
      summary.title(result),
      "\n",
      result.versus and summary.notes(result)[1] .. "\n" or ""
    )
  end
  if not finished then error(failure, 0) end
end

---@param args table
function tournament.run(args)
  tournament.conduct(flags.options(args, args.players))
end

return tournament
