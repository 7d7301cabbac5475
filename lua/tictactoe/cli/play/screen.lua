-- The game on a terminal: a board with a cursor, and a line to type on.
local Terminal = require "tictactoe.cli.play.terminal"
local board_view = require "tictactoe.cli.play.board_view"
local flags = require "tictactoe.cli.notation_flags"
local numbering = require "tictactoe.notation.numbering"
local text = require "tictactoe.text"

local screen = {}

local WATCHING_PAUSE_MS = 400
local LINES_BESIDE_BOARD = 7

local EXIT_STATUS = { eof = 0, sighup = 129, sigint = 130, sigquit = 131, sigterm = 143 }
local STEPS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }

local STYLES = {
  X = "1;31",
  O = "1;36",
  lastX = "1;4;31",
  lastO = "1;4;36",
  winX = "1;7;31",
  winO = "1;7;36",
  cursor = "1;33",
  complaint = "33",
  faint = "2",
  plain = "0",
  strong = "1",
}

---@type tictactoe.Paint
local function paint(style, words)
  if (os.getenv "NO_COLOR" or "") ~= "" then return words end
  return ("\27[%sm%s\27[0m"):format(STYLES[style], words)
end

---@class tictactoe.Screen
---@field session tictactoe.Session
---@field terminal tictactoe.Terminal
---@field rules? tictactoe.Rules those that the cursor belongs to
---@field cursor integer
---@field entry string
---@field report? string
---@field complaint? string

---Centres the cursor on a new board, and under gravity drops it to where a mark would land.
---@param state tictactoe.Screen
local function settle_cursor(state)
  local game = state.session.game
  local rules = game.rules
  if state.rules ~= rules then
    local width, height = numbering.shape(rules)
    state.rules, state.cursor = rules, height // 2 * width + width // 2 + 1
  end
  if rules.gravity then
    local column = rules:coords(state.cursor)
    state.cursor = game:landing(column) or column
  end
end

---Left and right run on through the layers; every direction wraps round.
---@param state tictactoe.Screen
---@param across integer
---@param down integer
local function move_cursor(state, across, down)
  local rules = state.session.game.rules
  local width, height, layers = numbering.shape(rules)
  local column, row, layer = rules:coords(state.cursor)
  local x = ((layer - 1) * width + column - 1 + across) % (width * layers)
  state.cursor = (x // width * height + (row - 1 + down) % height) * width + x % width + 1
end

---Breaks a message between words. What two lines cannot hold is cut.
---@param message string
---@param columns integer
---@return string, string
local function two_lines(message, columns)
  local cut = #message >= columns and message:sub(1, columns):match "^.*() "
  local first, second = message:sub(1, (cut or 0) - 1), cut and message:sub(cut + 1) or ""
  return first, second
end

---@param state tictactoe.Screen
---@return string
local function status(state)
  local session = state.session
  local side = session.game:turn() --[[@as string]]
  if session:is_over() then
    return session:verdict()
  elseif session:is_bots_turn() then
    return session:player(side) .. " is thinking..."
  end
  return ("%s to move: arrows and Enter, or type %s."):format(side, session:example())
end

---@param state tictactoe.Screen
local function draw(state)
  local session, game = state.session, state.session.game
  local columns, rows = state.terminal:size()
  local function line(style, words)
    local fitted = #words < columns - 1 and words or text.shorten(words, math.max(0, columns - 5))
    return " " .. paint(style, fitted)
  end
  settle_cursor(state)
  local choosing = not (session:is_over() or session:is_bots_turn())
  local history = game:history()
  local lines, shown = board_view.draw {
    game = game,
    paint = paint,
    notation = session.notation,
    focus = not choosing and history[#history] or state.cursor,
    cursor = choosing and state.cursor or nil,
    columns = columns,
    rows = rows - LINES_BESIDE_BOARD,
  }
  local players = ("X: %s   O: %s"):format(session.seats.X.name, session.seats.O.name)
  table.insert(lines, 1, line("strong", ("%s   %s"):format(game.rules, players)))
  table.insert(lines, 2, line("faint", shown))
  local style = state.complaint and "complaint" or "plain"
  local first, second = two_lines(state.complaint or state.report or "", columns - 2)
  lines[#lines + 1] = second ~= "" and line(style, first) or ""
  lines[#lines + 1] = line(style, second ~= "" and second or first)
  lines[#lines + 1] = line(STYLES[game:result()] and game:result() or "strong", status(state))
  lines[#lines + 1] = line("faint", session:is_watched() and "quit" or session.COMMANDS)
  local tail = state.entry:sub(-math.max(1, columns - 5)):gsub("^[\128-\191]+", "")
  lines[#lines + 1] = " > " .. text.printable(tail)
  Terminal.draw(lines)
end

---@param state tictactoe.Screen
local function submit(state)
  local session, entry = state.session, state.entry
  state.entry = ""
  if not entry:find "%S" then
    entry = session.game.rules:name(state.cursor)
    if not session:is_over() and session.game:can_play(state.cursor) then
      state.report, state.complaint = session:play(state.cursor), nil
      return
    end
  end
  local report, complaint = session:enter(entry)
  state.report, state.complaint = report, complaint and "Try again: " .. flags.reword(complaint)
  state.cursor = session.hinted or state.cursor
end

---@param state tictactoe.Screen
---@param entry string
local function type_entry(state, entry)
  state.entry = #entry <= state.session.MAX_ENTRY_BYTES and entry or state.entry
  state.cursor = state.session:read_move(state.entry) or state.cursor
end

---@param state tictactoe.Screen
---@param key string
local function handle(state, key)
  if STEPS[key] then
    state.entry = ""
    move_cursor(state, table.unpack(STEPS[key]))
  elseif key == "tab" then
    move_cursor(state, (numbering.shape(state.session.game.rules)), 0)
  elseif key == "enter" or (key == " " and state.entry == "") then
    submit(state)
  elseif key == "escape" then
    state.entry = ""
  elseif key == "backspace" then
    type_entry(state, (state.entry:gsub("[^\128-\191]?[\128-\191]*$", "", 1)))
  elseif key == "suspend" then
    state.terminal:suspend()
  elseif not key:find "^%a%a" then
    type_entry(state, state.entry .. key)
  end
end

---@param session tictactoe.Session
---@return integer status
function screen.run(session)
  local terminal <close> = Terminal.open()
  local state = { session = session, terminal = terminal, cursor = 1, entry = "" }
  local watching = session:is_watched()
  while not session.closed do
    local waits = watching or not session:is_bots_turn()
    -- Before drawing, so that the terminal is ready for whatever the screen invites.
    if waits then
      terminal:listen()
    else
      terminal:release()
    end
    draw(state)
    if watching and session:is_over() then break end
    local key = waits and terminal:key(watching and WATCHING_PAUSE_MS or nil) or "timeout"
    if EXIT_STATUS[key] then
      return EXIT_STATUS[key]
    elseif key == "timeout" then
      terminal:release()
      state.report, state.complaint = session:play_bot(), nil
    else
      handle(state, key)
    end
  end
  return 0
end

return screen
