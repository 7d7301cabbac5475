-- The `tictactoe` command. Each subcommand is a module with `declare(command)` and `run(args)`.
local argparse = require "argparse"
local text = require "tictactoe.text"
local ttt = require "tictactoe"

local cli = {}

local COMMANDS = {
  { "play", "Play a game in the terminal." },
  { "tournament", "Play every bot against every other." },
  { "versus", "Find out whether one bot is stronger than another." },
  { "report", "Rebuild the standings from tournament files." },
  { "solve", "Show the value of a position and of each move." },
  { "grade", "Compare a bot's moves with perfect play." },
  { "brain", "Run a bot as a Gomocup engine." },
}

local FAILED, INTERRUPTED = 1, 130

---@param arguments string[]
---@return table args
local function parse(arguments)
  local parser = argparse("tictactoe", "Games of lines, with bots, tournaments and a solver.")
  parser:command_target "command"
  parser:flag("--version", "Show the version and exit."):action(function()
    print("tictactoe " .. ttt._VERSION)
    os.exit(true)
  end)
  for _, entry in ipairs(COMMANDS) do
    local name = entry[1]
    local command = parser:command(name, entry[2])
    -- Only the chosen command is loaded, to start quickly.
    if name == arguments[1] then require("tictactoe.cli." .. name).declare(command) end
  end
  return parser:parse(#arguments > 0 and arguments or { "--help" })
end

---@param arguments string[]
---@return integer status
function cli.main(arguments)
  local ok, outcome = xpcall(function()
    local args = parse(arguments)
    local status = require("tictactoe.cli." .. args.command).run(args)
    local flushed, message = io.stdout:flush()
    if not flushed then error("cannot write the output: " .. message, 0) end
    return status or 0
  end, os.getenv "TICTACTOE_TRACE" and debug.traceback or tostring)
  if ok then return outcome end
  local message = tostring(outcome)
  if message:find "interrupted!$" then return INTERRUPTED end
  -- A place in our own code, or in the script that started it, means nothing to the user.
  local own = { "^[^\n:]-tictactoe/[%w_/]+%.lua:%d+: ", "^[^\n:]-tictactoe:%d+: " }
  for _, place in ipairs(own) do
    message = message:gsub(place, "")
  end
  io.stderr:write("tictactoe: ", text.lines(message), "\n")
  return FAILED
end

return cli
