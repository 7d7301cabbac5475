-- What can be typed in place of a move. Each command gives a report, or nil and a complaint.
local hint = require "tictactoe.cli.play.hint"
local save_file = require "tictactoe.cli.play.save_file"
local text = require "tictactoe.text"
local ttt = require "tictactoe"

local commands = {}

---@param session tictactoe.Session
---@return string?, string?
function commands.undo(session)
  local earlier, undone = session.game:clone(), {}
  repeat
    local cell = earlier:undo()
    if not cell then return nil, "there is no move of yours to take back" end
    table.insert(undone, 1, session:name(cell))
  until not session.seats[earlier:turn()].bot
  session.game = earlier
  return ("Took back %s."):format(table.concat(undone, " and "))
end

---@param session tictactoe.Session
---@return string?, string?
function commands.hint(session)
  if session:is_over() then return nil, "the game is over" end
  local cell, outlook = hint.find(session.game)
  session.hinted = cell
  return ("Hint: %s%s."):format(session:name(cell), outlook and " " .. outlook or "")
end

---@param session tictactoe.Session
---@param path string
---@return string?, string?
function commands.save(session, path)
  if path == "" then return nil, 'name a file, as in "save game.txt"' end
  local saved, problem = save_file.write(path, session.game)
  return saved and ("Saved to %s."):format(text.printable(path)) or nil, problem
end

---@param session tictactoe.Session
---@param path string
---@return string?, string?
function commands.load(session, path)
  if path == "" then return nil, 'name a file, as in "load game.txt"' end
  local game, problem = save_file.read(path)
  if game then session:start(game) end
  return game and ("Loaded %s."):format(text.printable(path)), problem
end

---@param session tictactoe.Session
---@return string?, string?
function commands.new(session)
  session:start(ttt.new(session.game.rules))
  return "New game."
end

---@param session tictactoe.Session
---@return string?, string?
function commands.help(session)
  return ("Type %s, or: %s."):format(session:example(), session.COMMANDS)
end

---@param session tictactoe.Session
---@return string?, string?
function commands.quit(session)
  session.closed = true
  return ""
end

return commands
