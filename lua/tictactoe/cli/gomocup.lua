-- The engine's side of the Gomocup protocol: a line from the manager in, a reply out.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local text = require "tictactoe.text"
local ttt = require "tictactoe"

local gomocup = {}

local K, OWN, OTHER = 5, 1, 2
local RULE_FLAGS = { [0] = "", [1] = ",exact" }
local DEFAULT_TURN_MS, MOVES_TO_PLAN_FOR = 5000, 15

---@class tictactoe.gomocup.Mark
---@field cell integer
---@field owner integer OWN or OTHER

---@class tictactoe.gomocup.Session
---@field name string
---@field bot_within fun(bytes?: number): tictactoe.Bot
---@field info table<string, number>
---@field marks tictactoe.gomocup.Mark[] in the order given
---@field width? integer
---@field height? integer
---@field context table the bot's, for this game
---@field board? { marks: tictactoe.gomocup.Mark[], fault?: string } while a BOARD is being read
---@field ended? boolean
local Session = {}
Session.__index = Session

---@param message string
---@param ... any
local function refuse(message, ...)
  error(message:format(...), 0)
end

---@param line string
---@param form string such as "x,y"
---@return integer ...
local function read_numbers(line, form)
  local numbers = { line:match("^" .. form:gsub("%a+", "%%s*(%%d+)%%s*") .. "$") }
  if #numbers == 0 then refuse("expected %s, got %s", form, check.describe(line)) end
  for i, digits in ipairs(numbers) do
    numbers[i] = math.tointeger(math.min(tonumber(digits) --[[@as number]], 1e9))
  end
  return table.unpack(numbers)
end

---@param marks tictactoe.gomocup.Mark[]
---@param cell integer
---@return integer?
local function find_mark(marks, cell)
  for i, mark in ipairs(marks) do
    if mark.cell == cell then return i end
  end
end

function Session:expect_board()
  if not self.width then refuse "there is no board: send START first" end
end

---@param x integer
---@param y integer
---@return integer
function Session:cell(x, y)
  self:expect_board()
  if x >= self.width or y >= self.height then refuse("%d,%d is off the board", x, y) end
  return y * self.width + x + 1
end

---@param marks tictactoe.gomocup.Mark[]
---@param x integer
---@param y integer
---@param owner integer
function Session:add_mark(marks, x, y, owner)
  local cell = self:cell(x, y)
  if find_mark(marks, cell) then refuse("%d,%d is taken", x, y) end
  if owner ~= OWN and owner ~= OTHER then refuse("a mark's owner must be 1 or 2, got %d", owner) end
  marks[#marks + 1] = { cell = cell, owner = owner }
end

---INFO has no reply, so a rule that we do not play is refused by the next command that has one.
---@return string
function Session:rule_flag()
  local rule = self.info.rule or 0
  return RULE_FLAGS[rule]
    or refuse("rule %.16g is not supported; only 0 (five or more) and 1 (exactly five) are", rule)
end

---@param marks tictactoe.gomocup.Mark[]
---@return tictactoe.Game
function Session:game(marks)
  self:expect_board()
  local cells = { [OWN] = {}, [OTHER] = {} }
  for _, mark in ipairs(marks) do
    table.insert(cells[mark.owner], mark.cell)
  end
  local lead = #cells[OTHER] - #cells[OWN]
  if lead ~= 0 and lead ~= 1 then
    refuse("it cannot be my turn with %d marks against %d", #cells[OWN], #cells[OTHER])
  end
  local x, o = cells[lead == 0 and OWN or OTHER], cells[lead == 0 and OTHER or OWN]
  local game = ttt.new(("%d,%d,%d%s"):format(self.width, self.height, K, self:rule_flag()))
  for ply = 1, #marks do
    if game:play((ply % 2 == 1 and x or o)[(ply + 1) // 2]) then
      -- Listed out of order, a run of six can pass through a winning five.
      game = core.position(game.rules, x, o) or game
      if game:result() then refuse "the game is over" end
      break
    end
  end
  return game
end

---@return number
function Session:seconds()
  local info = self.info
  local milliseconds = info.timeout_turn or DEFAULT_TURN_MS
  local left = info.timeout_match ~= 0 and (info.time_left or info.timeout_match)
  if left then milliseconds = math.min(milliseconds, left / MOVES_TO_PLAN_FOR) end
  return math.max(milliseconds, 1) / 1000
end

---Answers the position of `marks`, which become the session's only if that succeeds.
---@param marks tictactoe.gomocup.Mark[]
---@return string
function Session:move(marks)
  local game = self:game(marks)
  self.context.side, self.context.time = game:turn(), self:seconds()
  local cell, report = self.bot_within(self.info.max_memory)(game:clone(), self.context)
  local legal, reason = game:can_play(cell)
  if not legal then refuse("the bot's move is illegal: %s", reason) end
  marks[#marks + 1] = { cell = cell, owner = OWN }
  self.marks = marks
  local reply = ("%d,%d"):format((cell - 1) % self.width, (cell - 1) // self.width)
  if type(report) ~= "table" or not report.nodes then return reply end
  local message = ("depth %s, score %s, nodes %s"):format(report.depth, report.score, report.nodes)
  return ("MESSAGE %s\n%s"):format(text.printable(message), reply)
end

---@type table<string, fun(session: tictactoe.gomocup.Session, argument: string): string?>
local commands = {}

function commands.RESTART(session)
  session:expect_board()
  session:rule_flag()
  session.marks, session.context = {}, { memory = {}, seed = core.entropy(), unseeded = true }
  return "OK"
end

---@param session tictactoe.gomocup.Session
---@param width integer
---@param height integer
---@return string?
local function start(session, width, height)
  session.width, session.height = nil, nil
  if math.max(width, height) < K or width * height < 1 or width * height > core.MAX_CELLS then
    refuse("a board needs room for %d in a row, and at most %d cells", K, core.MAX_CELLS)
  end
  session.width, session.height = width, height
  session.info.time_left = nil
  return commands.RESTART(session, "")
end

function commands.START(session, argument)
  local size = read_numbers(argument, "size")
  return start(session, size, size)
end

function commands.RECTSTART(session, argument)
  return start(session, read_numbers(argument, "width,height"))
end

function commands.BEGIN(session)
  if #session.marks > 0 then refuse "BEGIN needs an empty board" end
  return session:move {}
end

function commands.TURN(session, argument)
  local marks = table.move(session.marks, 1, #session.marks, 1, {})
  local x, y = read_numbers(argument, "x,y")
  session:add_mark(marks, x, y, OTHER)
  return session:move(marks)
end

function commands.BOARD(session)
  session.board = { marks = {} }
end

function commands.TAKEBACK(session, argument)
  local x, y = read_numbers(argument, "x,y")
  table.remove(
    session.marks,
    find_mark(session.marks, session:cell(x, y)) or refuse("%d,%d is empty", x, y)
  )
  return "OK"
end

local INFO_KEYS =
  { timeout_turn = true, timeout_match = true, time_left = true, max_memory = true, rule = true }

function commands.INFO(session, argument)
  local key, value = argument:lower():match "^(%S*)%s*(.*)"
  if INFO_KEYS[key] then session.info[key] = tonumber(value) or session.info[key] end
end

function commands.ABOUT(session)
  return ('name="%s", version="%s"'):format(
    text.printable(session.name):gsub('"', "'"),
    ttt._VERSION
  )
end

function commands.END(session)
  session.ended = true
end

---A line between BOARD and DONE. A fault waits for DONE, since only that may be answered.
---@param word string
---@param line string
---@return string?
function Session:read_board(word, line)
  local board = assert(self.board)
  if word == "DONE" then
    self.board = nil
    if board.fault then refuse("%s", board.fault) end
    return self:move(board.marks)
  end
  local ok, fault = pcall(function()
    self:add_mark(board.marks, read_numbers(line, "x,y,owner"))
  end)
  board.fault = board.fault or not ok and fault or nil
end

---The reply to a line, if it has one. A refused command changes no mark.
---@param line string
---@return string?
function Session:answer(line)
  local word, argument = line:gsub("^\u{FEFF}", ""):match "^%s*(%S*)%s*(.*)"
  word = word:upper()
  if word == "" then return nil end
  local ok, reply
  if self.board and word ~= "END" then
    ok, reply = pcall(self.read_board, self, word, line)
  elseif commands[word] then
    ok, reply = pcall(commands[word], self, argument)
  else
    return "UNKNOWN command " .. check.describe(word)
  end
  if ok then return reply end
  local message = tostring(reply)
  if message:find "interrupted!$" then error(reply, 0) end
  return "ERROR " .. text.printable(message)
end

---@param name string
---@param bot_within fun(bytes?: number): tictactoe.Bot gives the bot for the manager's memory limit
---@return tictactoe.gomocup.Session
function gomocup.session(name, bot_within)
  return setmetatable(
    { name = name, bot_within = bot_within, info = {}, marks = {}, context = {} },
    Session
  )
end

return gomocup
