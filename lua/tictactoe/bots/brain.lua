-- An outside engine as a bot: the manager's side of the Gomocup protocol.
local check = require "tictactoe.check"
local sandbox = require "tictactoe.sandbox" ---@type tictactoe.sandbox
local text = require "tictactoe.text"
local uv = require "luv"

local brain = {}

brain.START_SECONDS = 10
local RESTART_SECONDS, END_SECONDS = 2, 1
local DEFAULT_TIME = 1
local GRACE_SECONDS = 0.3 -- engines aim at their limit, so they often pass it a little
local WARM_UP_SECONDS = 1 -- more for a first move, in which many allocate their tables
local SETTLE_MILLISECONDS, THOUGHT_SECONDS = 2, 0.01
local POINT = "%-?%d+%s*,%s*%-?%d+"
local MOVE = { "^%s*" .. POINT .. "%s*$", "^%s*SUGGEST%s+" .. POINT }
local OK = { "^%s*OK%f[%W]" }
local KEPT_LINES, KEPT_BYTES = 8, 200

---@class tictactoe.Brain
---@field path string
---@field memory number MiB, which the engine is told
---@field on_process fun(pid: integer) called with each new process, and with 0 when it is gone
---@field private process? tictactoe.Process
---@field private rules? tictactoe.Rules what the process was started for
---@field private points string[] "x,y" for each cell
---@field private turns string[] the command that tells of a move there
---@field private cells table<string, integer> the reverse
---@field private chatter string[] its last lines that were no answer
---@field private game? table the context's memory in the game it is playing
---@field private ply integer after its last move
---@field private talks? boolean it has said more than its answers
---@field private settled? number|false when it can take the next command
---@field private warm_up number extra seconds for its next move
---@field private has_started? boolean
---@field private hopeless? table the forfeit of an engine that cannot start under these rules
---@field private no_restart? boolean
local Brain = {}
Brain.__index = Brain

---@private
---@param seconds? number
---@return string? ending
function Brain:stop(seconds)
  local process = self.process
  if not process then return nil end
  self.process, self.game = nil, nil
  self.chatter[#self.chatter + 1] = process:errors()
  local ending = process:stop(seconds)
  self.chatter[#self.chatter + 1] = process:errors()
  self.on_process(0)
  return ending
end

---Ends the engine. It starts again when it is next asked for a move.
function Brain:close()
  if self.process then self.process:send("END\r\n", 0) end
  self:stop(END_SECONDS)
end
Brain.__close = Brain.close

---The referee reads a forfeit's fields; anybody else sees its message.
---@param forfeit tictactoe.Forfeit
local function raise(forfeit)
  error(setmetatable(forfeit, {
    __tostring = function()
      return forfeit.message
    end,
  }))
end

---@private
---@param reason tictactoe.Reason
---@param message string
function Brain:forfeit(reason, message)
  local ending = self:stop(reason == "crash" and GRACE_SECONDS or 0)
  raise {
    reason = reason,
    message = reason == "crash" and ("%s (%s)"):format(message, ending) or message,
    output = self.chatter[1] and table.concat(self.chatter, "\n"),
  }
end

---Reads past banners and messages.
---@private
---@param patterns string[] of the answer, in capitals
---@param line string? the first line read
---@param failure any or why there was none
---@return string? answer
---@return string? failure "time", "crash", or the engine's refusal
function Brain:find_answer(patterns, line, failure)
  while line do
    local words = line:upper()
    for _, pattern in ipairs(patterns) do
      if words:find(pattern) then return words end
    end
    if words:find "^%s*ERROR" or words:find "^%s*UNKNOWN" then
      return nil, text.shorten(line, KEPT_BYTES)
    end
    self.talks = true
    if #self.chatter >= KEPT_LINES then table.remove(self.chatter, 1) end
    self.chatter[#self.chatter + 1] = text.shorten(line, KEPT_BYTES)
    line, failure = self.process:line()
  end
  return nil, failure
end

---@private
---@param command string
---@param seconds number
---@return string? line
---@return any # how long it took, or why there is no line
function Brain:ask(command, seconds)
  if self.settled and uv.hrtime() < self.settled then uv.sleep(SETTLE_MILLISECONDS) end
  return self.process:ask(command, seconds)
end

---@private
---@param failure string?
---@param request string
---@param seconds number
function Brain:fail(failure, request, seconds)
  if failure == "time" then
    self:forfeit("time", ("the engine did not answer %s in %g s"):format(request, seconds))
  end
  if failure == "crash" then
    self:forfeit("crash", "the engine ended before it answered " .. request)
  end
  self:forfeit("error", ("the engine refused %s: %s"):format(request, failure))
end

---@private
function Brain:start()
  local process, pid = sandbox.spawn(self.path:match "^(.*/)", nil, self.path)
  if not process then
    raise { reason = "crash", message = ("cannot start the engine: %s"):format(pid) }
  end
  self.process = process
  self.on_process(pid --[[@as integer]])
  local width, height = self.rules.width, self.rules.height
  local command = width == height and "START " .. width or ("RECTSTART %d,%d"):format(width, height)
  local ok, failure = self:find_answer(OK, self:ask(command .. "\r\n", brain.START_SECONDS))
  if not ok then self:fail(failure, command, brain.START_SECONDS) end
  self.has_started, self.warm_up = true, WARM_UP_SECONDS
end

---@private
---@param rules tictactoe.Rules
function Brain:learn(rules)
  brain.check_rules(rules)
  self:close()
  self.rules, self.has_started, self.hopeless = rules, nil, nil
  self.points, self.turns, self.cells = {}, {}, {}
  for cell = 1, rules.cells do
    local column, row = rules:coords(cell)
    local point = ("%d,%d"):format(column - 1, row - 1)
    self.points[cell], self.turns[cell], self.cells[point] = point, "TURN " .. point .. "\r\n", cell
  end
end

---Leaves the engine running, with an empty board.
---@private
---@param rules tictactoe.Rules
function Brain:clear(rules)
  if not self.rules or (rules ~= self.rules and tostring(rules) ~= tostring(self.rules)) then
    self:learn(rules)
  end
  if self.process and not self.no_restart then
    local ok, failure = self:find_answer(OK, self:ask("RESTART\r\n", RESTART_SECONDS))
    self.chatter, self.no_restart = {}, not ok and failure ~= "crash"
    if ok then return end
  end
  self:close()
  self.chatter = {}
  if self.hopeless then error(self.hopeless) end
  local ok, failure = pcall(self.start, self)
  if ok then return end
  -- Waiting again in every game for an engine that never starts would hold up everybody.
  if type(failure) == "table" and not self.has_started and failure.reason ~= "crash" then
    self.hopeless = failure
  end
  error(failure, 0)
end

---Some engines ignore who owns a mark, so the marks go in an order they could have been played in.
---@param game tictactoe.Game
---@return integer[]
local function marks_in_order(game)
  local moves, ply = game:history(), game:ply()
  if #moves == ply then return moves end
  local first = game.rules.first
  local sides = { game:marks(first):cells(), game:marks(first == "X" and "O" or "X"):cells() }
  for i = 0, ply - 1 do
    moves[i + 1] = sides[i % 2 + 1][math.floor(i / 2) + 1]
  end
  return moves
end

---All that an engine with an empty board needs to be told.
---@private
---@param game tictactoe.Game
---@param time number
---@return string
function Brain:introduce(game, time)
  local lines = {
    ("INFO timeout_turn %d"):format(math.min(math.ceil(time * 1000), 0x7fffffff)),
    "INFO timeout_match 0",
    "INFO time_left 2147483647",
    ("INFO max_memory %d"):format(math.floor(self.memory * 2 ^ 20)),
    ("INFO rule %d"):format(game.rules.exact and 1 or 0),
  }
  local moves = marks_in_order(game)
  if #moves < 2 then
    lines[#lines + 1] = moves[1] and "TURN " .. self.points[moves[1]] or "BEGIN"
  else
    lines[#lines + 1] = "BOARD"
    for i, cell in ipairs(moves) do
      lines[#lines + 1] = ("%s,%d"):format(self.points[cell], 2 - (#moves - i) % 2)
    end
    lines[#lines + 1] = "DONE"
  end
  return table.concat(lines, "\r\n") .. "\r\n"
end

---A move written with spaces or zeros, or after other lines.
---@private
---@param seconds number
---@param ... any the first line, or nil and why there was none
---@return integer
function Brain:read_move(seconds, ...)
  local line, failure = self:find_answer(MOVE, ...)
  if line and line:find "^%s*SUGGEST" then
    local order = "PLAY " .. line:match(POINT) .. "\r\n"
    line, failure = self:find_answer(MOVE, self:ask(order, GRACE_SECONDS))
  end
  if not line then self:fail(failure, "a request for a move", seconds) end
  ---@cast line string
  local x, y = line:match "(%-?%d+)%s*,%s*(%-?%d+)"
  local cell = self.cells[tonumber(x) .. "," .. tonumber(y)]
  if not cell then
    self:forfeit("illegal", ("illegal move: %s is off the board"):format(text.quote(line)))
  end
  return cell
end

---@param game tictactoe.Game
---@param context? tictactoe.Context
---@return integer
function Brain:__call(game, context)
  local time, this_game = context and context.time or DEFAULT_TIME, context and context.memory
  local ply = game:ply()
  local reply = this_game and this_game == self.game and ply == self.ply + 1 and game:undo()
  if reply and game:play(reply) or not reply and game:result() then
    check.fail "there is no move to choose: the game is over"
  end
  if not reply then self:clear(game.rules) end
  local request = reply and self.turns[reply] or self:introduce(game, time)
  local line, took = self:ask(request, time + GRACE_SECONDS + self.warm_up)
  self.game, self.ply, self.warm_up = this_game, ply + 1, 0
  local cell = self.cells[line] or self:read_move(time, line, took)
  -- An engine that thinks in a second thread may be deaf for a moment after its answer, as Rapfi
  -- is. One that answers at once and says nothing else is not kept waiting.
  self.settled = (self.talks or took > THOUGHT_SECONDS) and uv.hrtime() + SETTLE_MILLISECONDS * 1e6
  return cell
end

---@param rules tictactoe.Rules
function brain.check_rules(rules)
  if not rules.width or rules.layers > 1 or rules.gravity or rules.misere then
    check.fail("a Gomocup engine cannot be told the rules %s", text.quote(tostring(rules)))
  end
end

---@param path string
---@return string?
local function find_file(path)
  local folders = path:find "/" and "" or ".:" .. (os.getenv "PATH" or "")
  for folder in folders:gmatch "[^:]*" do
    local candidate = folder == "" and path or folder .. "/" .. path
    if (uv.fs_stat(candidate) or {}).type == "file" then return candidate end
  end
  return nil
end

---The engine's full path. A bare name is looked for here, and then along PATH.
---@param path string
---@return string
function brain.locate(path)
  local found = find_file(path) or check.fail("cannot find the engine %s", text.printable(path))
  ---@cast found string
  if not uv.fs_access(found, "X") then
    check.fail("the engine %s is not executable", text.printable(found))
  end
  return found:find "^/" and found or uv.cwd() .. "/" .. found
end

---The engine starts with its first move, in its own folder, and ends when the bot is collected.
---@param path string
---@return tictactoe.Brain
function brain.new(path)
  return setmetatable(
    { path = brain.locate(path), memory = 0, chatter = {}, on_process = function() end },
    Brain
  )
end

return brain
