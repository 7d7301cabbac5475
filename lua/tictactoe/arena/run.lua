-- One run of a tournament: plays the games that are left, here or in workers, and counts them.
local core = require "tictactoe.core"
local fixtures = require "tictactoe.arena.fixtures"
local isolated = require "tictactoe.arena.isolated"
local openings = require "tictactoe.arena.openings"
local pool = require "tictactoe.arena.pool"
local records = require "tictactoe.arena.records"
local settings = require "tictactoe.arena.settings"
local ttt = require "tictactoe"
local worker = require "tictactoe.arena.worker"

-- The work of a game between instant bots goes with the square of the cells.
local WORK_A_STRETCH = 1 << 22 -- between looks at Ctrl-C and the progress bar
local GAMES_A_STRETCH = 1024 -- whose lines are in memory at once
local WORK_FOR_WORKERS = 1 << 25 -- below this, starting them takes longer than they save
local CELLS_FOR_WORKERS = 25 -- below this, so does hearing of each game

---@class tictactoe.Run
---@field options tictactoe.TournamentOptions
---@field players tictactoe.Player[]
---@field book integer[][]
---@field board tictactoe.Scoreboard
---@field journal? tictactoe.Journal
---@field total integer the games of this shard
---@field on_progress? fun(games: integer)
local Run = {}
Run.__index = Run

---@param player tictactoe.Player
local function is_isolated(player)
  return not player.bot
end

---@param player tictactoe.Player
local function is_function(player)
  return player.kind == "function"
end

---@param player tictactoe.Player
local function thinks(player)
  return not core.is_policy(player.bot)
end

---@private
---@param test fun(player: tictactoe.Player): boolean
---@return boolean
function Run:any(test)
  for _, player in ipairs(self.players) do
    if test(player) then return true end
  end
  return false
end

---The games left, in stretches that lie in one block of the schedule.
---@private
---@return fun(longest: integer): number: integer?, pairing: integer, index: integer, count: integer
function Run:stretches()
  local board, schedule, shard = self.board, self.board.schedule, self.board.header.shard
  local is_patchy, number = shard or board.games > 0, 1
  local function is_for_us()
    return not board:has_restored(number)
      and (not shard or schedule:shard_of(number, shard[2]) == shard[1])
  end
  return function(longest)
    while is_patchy and number <= schedule.total and not is_for_us() do
      number = number + 1
    end
    if number > schedule.total then return nil, 0, 0, 0 end
    local pairing, index, rest = schedule:locate(number)
    local count = is_patchy and 1 or math.min(rest, longest)
    number = number + count
    return number - count, pairing, index, count
  end
end

---@private
---@return fun(): tictactoe.Worker
function Run:worker_factory()
  local header = self.board.header
  return worker.factory {
    players = self.players,
    limits = settings.limits(header),
    header = header,
    book = self.book,
  }
end

---@private
---@param record tictactoe.GameRecord counted already
---@return boolean stop
function Run:pass_on(record)
  if self.journal then self.journal:append(records.encode(record)) end
  if self.options.on_game then self.options.on_game(record) end
  return self.board:is_decided()
end

---Plays a stretch between two instant bots, all in C.
---@private
---@param rules tictactoe.Rules
---@param start integer
---@param pairing integer
---@param index integer
---@param count integer
function Run:play_batch(rules, start, pairing, index, count)
  local board, journal = self.board, self.journal
  local a, b = board.schedule:sides(pairing, 0)
  local first, second = self.players[a], self.players[b]
  local lines = board.tally:play(
    pairing,
    index,
    count,
    start,
    board.header.seed,
    rules,
    self.book,
    first.bot,
    second.bot,
    journal and records.quoted[first.name],
    journal and records.quoted[second.name]
  )
  board.games = board.games + count
  if journal then journal:append(lines) end
end

---Plays in this process. Files and engines still move in a worker.
---@private
function Run:play_here()
  local board, book = self.board, self.book
  local schedule, header = board.schedule, board.header
  local rules, on_progress = ttt.rules(header.rules), self.on_progress
  local followed, journal = self.options.on_game or header.sprt, self.journal
  local play = fixtures.player(header, book, self:any(is_function))
  local helper <close> = self:any(is_isolated) and self:worker_factory()() or nil
  local longest = math.min(WORK_A_STRETCH // rules.cells // rules.cells, GAMES_A_STRETCH)
  for start, pairing, offset, count in self:stretches(), longest do
    local a, b = schedule:sides(pairing, 0)
    local first = self.players[a].bot or isolated.proxy(assert(helper), a, 1)
    local second = self.players[b].bot or isolated.proxy(assert(helper), b, 2)
    if not followed and core.is_policy(first) and core.is_policy(second) then
      self:play_batch(rules, start, pairing, offset, count)
      if on_progress then on_progress(board.games) end
    else
      for number = start, start + count - 1 do
        local index = offset + number - start
        local record = play(number, index, first, second)
        board:add(number, pairing, index, record)
        if followed or journal then
          if self:pass_on(fixtures.label(record, header, schedule, book, number)) then return end
        end
        if on_progress then on_progress(board.games) end
      end
    end
  end
end

---The side to move loses the game that a worker died in.
---@private
---@param death tictactoe.Death
---@return string line
function Run:blame(death)
  local schedule, header = self.board.schedule, self.board.header
  local loser = openings.play(ttt.new(header.rules), death.moves):turn()
  local record = { result = loser == "X" and "O" or "X", moves = death.moves }
  local _, index = schedule:locate(death.game)
  record.reason, record.message = death.reason, death.message
  record.output = death.printed[fixtures.loser(record, index)]
  return records.encode(fixtures.label(record, header, schedule, self.book, death.game))
end

---@private
function Run:play_in_workers()
  local board, schedule = self.board, self.board.schedule
  local cells = ttt.rules(board.header.rules).cells
  local next_stretch, on_game = self:stretches(), self.options.on_game
  local function next_games(most)
    local numbers = {}
    repeat
      local start, _, _, count = next_stretch(most - #numbers)
      for i = 0, count - 1 do
        numbers[#numbers + 1] = start + i
      end
    until not start or #numbers == most
    return numbers
  end
  local function deliver(lines)
    -- A sequential test may stop at any game, and the file must stop there too.
    local is_sequential, start = board.header.sprt, 1
    if self.journal and not is_sequential then self.journal:append(lines) end
    while start <= #lines do
      local stop = lines:find("\n", start, true) --[[@as integer]]
      local record = records.read(lines:sub(start, stop - 1), cells) --[[@as tictactoe.GameRecord]]
      local pairing, index = schedule:locate(record.game)
      board:add(record.game, pairing, index, record)
      if is_sequential then
        if self:pass_on(record) then return true end
      elseif on_game then
        on_game(record)
      end
      start = stop + 1
    end
    if self.journal then self.journal:flush() end
    if self.on_progress then self.on_progress(board.games) end
  end
  pool.run {
    jobs = settings.jobs(self.options),
    new_worker = self:worker_factory(),
    next_games = next_games,
    blame = function(death)
      return self:blame(death)
    end,
    deliver = deliver,
  }
end

---@private
---@return boolean
function Run:wants_workers()
  if self:any(is_function) then return false end
  if self:any(is_isolated) then return true end
  if settings.jobs(self.options) == 1 then return false end
  local cells = ttt.rules(self.board.header.rules).cells
  return self:any(thinks)
    or (cells >= CELLS_FOR_WORKERS and self.total * cells ^ 2 >= WORK_FOR_WORKERS)
end

function Run:play()
  if self.board.games >= self.total or self.board:is_decided() then return end
  if self:wants_workers() then return self:play_in_workers() end
  self:play_here()
end

function Run:close()
  if self.journal then self.journal:close() end
end
Run.__close = Run.close

return Run
