-- The game as plain lines, for pipes and simple terminals.
local flags = require "tictactoe.cli.notation_flags"
local input = require "tictactoe.cli.input"

local lines = {}

---@param ... string
local function say(...)
  io.stdout:write(...)
  io.stdout:flush()
end

---@param session tictactoe.Session
---@param next_line fun(): string?
---@return string? report nil at the end of input
local function ask(session, next_line)
  while true do
    say(("%s to move (%s):\n"):format(session.game:turn(), session:example()))
    local entry = next_line()
    if not entry then
      return nil
    elseif entry:find "%S" then
      local report, complaint = session:enter(entry)
      if report then return report end
      say("Try again: ", flags.reword(complaint or ""), "\n")
    end
  end
end

---@param session tictactoe.Session
---@return integer status
function lines.run(session)
  if not session:is_watched() then say("Commands: ", session.COMMANDS, ".\n") end
  local next_line, shown = input.lines(session.MAX_ENTRY_BYTES), nil
  while true do
    local board = tostring(session.game)
    if board ~= shown then
      say("\n", board, "\n\n")
      shown = board
    end
    if session:is_over() then
      say(session:verdict(), "\n")
      return 0
    end
    local report = session:is_bots_turn() and session:play_bot() or ask(session, next_line)
    if not report or session.closed then return 0 end
    say(report, "\n")
  end
end

return lines
