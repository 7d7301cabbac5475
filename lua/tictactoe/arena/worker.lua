-- A worker process, as its parent sees it. It starts when first asked, and again after it dies.
local boxed = require "tictactoe.arena.boxed"
local check = require "tictactoe.check"
local sandbox = require "tictactoe.sandbox" ---@type tictactoe.sandbox
local uv = require "luv"
local wire = require "tictactoe.arena.wire"

local worker = {}

local BOOT = 'package.path, package.cpath = %q, %q; require "tictactoe.arena.worker_main"(%d)'
local FAREWELL_SECONDS = 2.5 -- for two engines to end

---@class tictactoe.Limits
---@field rules? string
---@field time number
---@field memory number
---@field no_builtins? boolean

---@class tictactoe.Setup
---@field players tictactoe.Player[]
---@field limits tictactoe.Limits
---@field header? tictactoe.Header for whole games
---@field book? integer[][]

---@class tictactoe.Death
---@field game integer the one it was playing, or -1
---@field moves integer[]
---@field reason "time"|"crash"
---@field message string
---@field printed (string?)[] by seat

---@class tictactoe.Worker
---@field process? tictactoe.Process
---@field watch tictactoe.Watch
---@field busy? boolean a reply is due
---@field private setup string
---@field private limits tictactoe.Limits
local Worker = {}
Worker.__index = Worker

---@private
function Worker:start()
  local watch, descriptor = sandbox.watch()
  local boot = BOOT:format(package.path, package.cpath, math.floor(uv.os_getpid()))
  local interpreter = os.getenv "TICTACTOE_LUA" or uv.exepath()
  local process, message = sandbox.spawn(".", descriptor, interpreter, "-E", "-e", boot)
  if not process then check.fail("cannot start a worker with %s: %s", interpreter, message) end
  self.process, self.watch = process, watch
  self.process:send(self.setup)
end

---@param request table
function Worker:send(request)
  if not self.process then self:start() end
  self.busy = true
  self.process:send(wire.encode(request))
end

---Waits for the reply to the last request.
---@return table? reply
---@return tictactoe.Death? death
function Worker:receive()
  local process = assert(self.process)
  local reply = wire.read(process)
  self.busy = false
  if reply then return reply end
  local ending, watch = process:stop(FAREWELL_SECONDS), self.watch
  local game, moves, overran = watch:last_game()
  local complaint = process:errors()
  local death = { game = game, moves = moves, printed = { watch:printed(1), watch:printed(2) } }
  death.reason = overran and "time" or "crash"
  death.message = overran
      and boxed.over_limit("time", self.limits) .. ", in a call that could not be interrupted"
    or ("the worker process died (%s)%s"):format(ending, complaint and ": " .. complaint or "")
  self.process = nil
  watch:close()
  if game == 0 then check.fail("cannot start a worker: %s", death.message) end
  return nil, death
end

function Worker:close()
  local process = self.process
  if not process then return end
  self.process = nil
  local _ <close> = self.watch
  process:stop(self.busy and 0 or FAREWELL_SECONDS)
end
Worker.__close = Worker.close

---@param setup tictactoe.Setup
---@return fun(): tictactoe.Worker
function worker.factory(setup)
  local players = {}
  for i, player in ipairs(setup.players) do
    players[i] =
      { kind = player.kind, spec = player.spec, main = player.main, modules = player.modules }
  end
  local encoded = wire.encode {
    players = players,
    limits = setup.limits,
    header = setup.header,
    book = setup.book,
  }
  return function()
    return setmetatable({ setup = encoded, limits = setup.limits }, Worker)
  end
end

return worker
