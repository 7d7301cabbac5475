-- A worker process. It gets its setup, then answers each request on standard input with one reply.
local boxed = require "tictactoe.arena.boxed"
local fixtures = require "tictactoe.arena.fixtures"
local records = require "tictactoe.arena.records"
local sandbox = require "tictactoe.sandbox" ---@type tictactoe.sandbox
local schedules = require "tictactoe.arena.schedule"
local ttt = require "tictactoe"
local uv = require "luv"
local wire = require "tictactoe.arena.wire"

local SHARED_DESCRIPTOR = 3
local NO_GAME = -1
local BATCH_NANOSECONDS = 50e6 -- then the rest of a batch goes back, for whichever worker is free

---@type tictactoe.Watch, tictactoe.Setup
local watch, setup

---Each of a pairing's two players has a seat, with a box for files and at most one running engine.
---@type { box: tictactoe.Boxed?, engine: tictactoe.Brain?, context: tictactoe.Context? }[]
local seats = { {}, {} }

---@param seat integer
---@return tictactoe.Boxed
local function box_at(seat)
  seats[seat].box = seats[seat].box or boxed.new(watch, seat, setup.limits)
  return seats[seat].box
end

---Seats a player, and gives its bot unless it is a file.
---@param player tictactoe.Player
---@param seat integer
---@return tictactoe.Bot?
local function take_seat(player, seat)
  if player.kind ~= "file" then
    player.bot = player.bot or ttt.bot((player.kind == "brain" and "brain:" or "") .. player.spec)
  end
  local engine = player.kind == "brain" and player.bot --[[@as tictactoe.Brain]] or nil
  if seats[seat].engine == engine then return player.bot end
  for place, other in ipairs(seats) do
    if other.engine and (place == seat or other.engine == engine) then
      other.engine:close()
      other.engine = nil
    end
  end
  if engine then
    seats[seat].engine, engine.memory = engine, setup.limits.memory
    engine.on_process = function(pid)
      watch:adopt(seat, pid)
    end
  end
  return player.bot
end

-- Whole games -------------------------------------------------------------------------------------

---The moves of the game in hand. The last bot's answer joins them once the referee has taken it.
local moves, plies, answer = {}, 0, nil

---@param cell integer
local function log_move(cell)
  plies = plies + 1
  moves[plies] = cell
  watch:played(cell)
end

---@param player tictactoe.Player
---@param seat integer
---@return tictactoe.Bot # for one game
local function contestant(player, seat)
  local bot, seen = take_seat(player, seat), nil
  local box = not bot and box_at(seat)
  return function(game, context)
    if answer then log_move(answer) end
    if box then
      if not seen then box:load(player, context) end
      answer, seen = box:move(table.unpack(moves, (seen or 0) + 1, plies)), plies
    elseif bot then
      answer = bot(game, context)
    end
    return answer
  end
end

local schedule, play

---@param number integer
---@return string line
local function play_game(number)
  local pairing, index = schedule:locate(number)
  local first = contestant(setup.players[schedule.first[pairing]], 1)
  local second = contestant(setup.players[schedule.second[pairing]], 2)
  watch:begin(number)
  plies, answer = 0, nil
  for _, cell in ipairs(fixtures.opening(setup.book, index)) do
    log_move(cell)
  end
  local played = play(number, index, first, second)
  local record = fixtures.label(played, setup.header, schedule, setup.book, number)
  if record.seed then
    record.output = record.output or watch:printed(fixtures.loser(record, index))
  end
  watch:begin(NO_GAME)
  return records.encode(record)
end

local requests = {}

---@param request { numbers: integer[] }
---@return { count: integer, lines: string }
function requests.games(request)
  schedule = schedule or schedules.new(setup.header)
  play = play or fixtures.player(setup.header, setup.book)
  local lines, deadline = {}, uv.hrtime() + BATCH_NANOSECONDS
  for i, number in ipairs(request.numbers) do
    lines[i] = play_game(number)
    if uv.hrtime() > deadline then break end
  end
  return { count = #lines, lines = table.concat(lines) }
end

-- Single moves ------------------------------------------------------------------------------------

---@param request tictactoe.MoveRequest
---@return any
local function choose(request)
  local player, seat = setup.players[request.player], request.seat
  local bot = take_seat(player, seat)
  if request.context then seats[seat].context = request.context end
  if bot then return bot(assert(ttt.load(request.position)), seats[seat].context) end
  if request.context then box_at(seat):load(player, request.context) end
  return box_at(seat):move_in(request.position)
end

---@param request tictactoe.MoveRequest
---@return { cell: any, forfeit: table?, output: string? }
function requests.move(request)
  if request.context then watch:wipe(request.seat) end
  local ok, outcome = pcall(choose, request)
  if ok then return { cell = outcome } end
  return {
    forfeit = type(outcome) == "table" and outcome
      or { reason = "error", message = tostring(outcome) },
  }
end

---@param parent integer the process that this one must not outlive
return function(parent)
  watch = sandbox.become_worker(SHARED_DESCRIPTOR, parent)
  setup = wire.read(io.stdin) --[[@as tictactoe.Setup]]
  watch:begin(NO_GAME)
  for request in wire.read, io.stdin do
    io.stdout:write(wire.encode(requests[request.kind](request))):flush()
  end
  for _, seat in ipairs(seats) do
    if seat.engine then seat.engine:close() end
  end
  os.exit(true)
end
