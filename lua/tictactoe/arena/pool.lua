-- Shares games out among workers, and hands them on in schedule order.
local check = require "tictactoe.check"
local sandbox = require "tictactoe.sandbox" ---@type tictactoe.sandbox

local pool = {}

local FIRST_BATCH, MAX_BATCH = 1, 2048
local BATCHES_AHEAD = 64 -- for each worker, past a slow game; this bounds what waits in memory
local MAX_IDLE_DEATHS = 3
local TICK_SECONDS = 0.2

---Games that follow one another in the schedule: waiting, with a worker, or done.
---@class tictactoe.Batch
---@field numbers integer[]
---@field taken? boolean
---@field lines? string

---@class tictactoe.PoolTask
---@field jobs integer
---@field new_worker fun(): tictactoe.Worker
---@field next_games fun(most: integer): integer[]
---@field blame fun(death: tictactoe.Death): string the line for the game that a worker died in
---@field deliver fun(lines: string): boolean? whole lines, or none; true ends the run

---@class tictactoe.Pool: tictactoe.PoolTask
---@field queue tictactoe.Batch[] in schedule order
---@field hands { worker: tictactoe.Worker, size: integer, batch: tictactoe.Batch? }[]
---@field idle_deaths integer
local Pool = {}
Pool.__index = Pool

---Leaves `count` games in a batch, and queues the others to wait just after it.
---@param batch tictactoe.Batch
---@param count integer
---@return tictactoe.Batch? rest
function Pool:split(batch, count)
  local numbers, place = batch.numbers, 1
  if count >= #numbers then return nil end
  while self.queue[place] ~= batch do
    place = place + 1
  end
  batch.numbers = table.move(numbers, 1, count, 1, {})
  table.insert(self.queue, place + 1, { numbers = table.move(numbers, count + 1, #numbers, 1, {}) })
  return self.queue[place + 1]
end

---@param size integer
---@return tictactoe.Batch?
function Pool:next_batch(size)
  for _, batch in ipairs(self.queue) do
    if not batch.taken then
      self:split(batch, size)
      return batch
    end
  end
  if #self.queue >= BATCHES_AHEAD * self.jobs then return nil end
  local numbers = self.next_games(size)
  if #numbers == 0 then return nil end
  self.queue[#self.queue + 1] = { numbers = numbers }
  return self.queue[#self.queue]
end

function Pool:assign()
  for _, hand in ipairs(self.hands) do
    if not hand.batch then
      hand.batch = self:next_batch(hand.size)
      if not hand.batch then return end
      hand.batch.taken = true
      hand.worker:send { kind = "games", numbers = hand.batch.numbers }
    end
  end
end

---The game that a worker died in is lost by the side to move. The others are played again.
---@param batch tictactoe.Batch
---@param death tictactoe.Death
function Pool:recover(batch, death)
  batch.taken = false
  for place, number in ipairs(batch.numbers) do
    if number == death.game then
      local fatal = place > 1 and self:split(batch, place - 1) or batch
      self:split(fatal, 1)
      fatal.taken, fatal.lines = true, self.blame(death)
      return
    end
  end
  self.idle_deaths = self.idle_deaths + 1
  if self.idle_deaths > MAX_IDLE_DEATHS * self.jobs then check.fail("%s", death.message) end
end

function Pool:collect()
  local busy, processes = {}, {}
  for _, hand in ipairs(self.hands) do
    if hand.batch then
      busy[#busy + 1], processes[#busy + 1] = hand, hand.worker.process
    end
  end
  for i, ready in ipairs(sandbox.readable(processes, TICK_SECONDS)) do
    local hand = busy[i]
    if ready then
      local batch, reply, death = assert(hand.batch), hand.worker:receive()
      hand.batch = nil
      if reply then
        batch.lines, self.idle_deaths = reply.lines, 0
        hand.size = self:split(batch, reply.count) and reply.count
          or math.min(2 * hand.size, MAX_BATCH)
      else
        hand.size = FIRST_BATCH
        self:recover(batch, assert(death))
      end
    end
  end
end

function Pool:__close()
  for _, hand in ipairs(self.hands) do
    hand.worker:close()
  end
end

---@param task tictactoe.PoolTask
function pool.run(task)
  local self <close> = setmetatable(task, Pool) --[[@as tictactoe.Pool]]
  self.queue, self.hands, self.idle_deaths = {}, {}, 0
  for i = 1, self.jobs do
    self.hands[i] = { worker = self.new_worker(), size = FIRST_BATCH }
  end
  self:assign()
  while self.queue[1] do
    self:collect()
    local done = {}
    while self.queue[1] and self.queue[1].lines do
      done[#done + 1] = table.remove(self.queue, 1).lines
    end
    self:assign() -- first, so that the workers play while we count
    if self.deliver(table.concat(done)) then return end
  end
end

return pool
