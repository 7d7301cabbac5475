local flags = require "tictactoe.cli.arena_flags"
local formats = require "tictactoe.grade.formats"
local grading = require "tictactoe.grade"
local progress = require "tictactoe.cli.progress"

local grade = {}

---@param command table argparse's
function grade.declare(command)
  command:argument("bot", "A built-in bot, a bot file or folder, or brain:PATH."):argname "BOT"
  flags.declare_limits(command)
  local help = "The most positions to ask. Default: all if there are at most %d, or else %d."
  command
    :option("--positions", help:format(grading.SMALL_BOARD_POSITIONS, grading.DEFAULT_SAMPLE))
    :argname("N")
    :convert(function(typed)
      return tonumber(typed) or typed
    end)
  command:option("--format", "How to print the result.", "table"):choices { "table", "json", "csv" }
end

---@param args table
function grade.run(args)
  local options = flags.limits(args) --[[@as tictactoe.GradeOptions]]
  options.positions = args.positions
  local bar, stage
  local finished, report = pcall(grading.run, args.bot, options, function(done, total, unit)
    if unit ~= stage then
      if bar then bar:close() end
      bar, stage = progress.new(total, unit), unit
    end
    bar:update(done)
  end)
  if bar then bar:close() end
  if not finished then error(report, 0) end
  io.stdout:write(formats[args.format](report), "\n")
end

return grade
