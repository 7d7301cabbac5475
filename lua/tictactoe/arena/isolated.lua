-- Bots in a worker, asked one move at a time: to grade one, or to play it against a function.
local check = require "tictactoe.check"
local roster = require "tictactoe.arena.roster"
local settings = require "tictactoe.arena.settings"
local worker = require "tictactoe.arena.worker"

local isolated = {}

---@class tictactoe.MoveRequest
---@field player integer
---@field seat integer
---@field position string
---@field context? tictactoe.Context with the bot's first move of a game

---@class tictactoe.Forfeit
---@field reason tictactoe.Reason
---@field message string
---@field traceback? string
---@field output? string

---@param process tictactoe.Worker
---@param player integer
---@param seat integer
---@param game tictactoe.Game
---@param context? tictactoe.Context starts the bot afresh
---@return integer? cell
---@return tictactoe.Forfeit?
local function ask(process, player, seat, game, context)
  process:send {
    kind = "move",
    player = player,
    seat = seat,
    position = game:save(),
    context = context,
  }
  local reply, death = process:receive()
  if not reply then
    ---@cast death tictactoe.Death
    return nil, { reason = death.reason, message = death.message, output = death.printed[seat] }
  end
  local legal, why = game:can_play(reply.cell)
  if legal then return math.tointeger(reply.cell) end
  local forfeit = reply.forfeit or { reason = "illegal", message = "illegal move: " .. why }
  forfeit.output = forfeit.output or process.watch:printed(seat)
  return nil, forfeit
end

---A bot that stands in for one of the worker's players.
---@param process tictactoe.Worker
---@param player integer
---@param seat integer
---@return tictactoe.Bot
function isolated.proxy(process, player, seat)
  local current
  return function(game, context)
    local cell, forfeit = ask(process, player, seat, game, context ~= current and context or nil)
    current = context
    return cell or error(forfeit)
  end
end

---@class tictactoe.Isolated
---@field name string
---@field private process tictactoe.Worker
---@field private time number
local Isolated = {}
Isolated.__index = Isolated

---The bot's legal move, from a fresh start; or nil and its forfeit.
---@param game tictactoe.Game
---@param seed integer
---@return integer?
---@return tictactoe.Forfeit?
function Isolated:ask(game, seed)
  return ask(
    self.process,
    1,
    1,
    game,
    { side = assert(game:turn(), "the game is over"), seed = seed, time = self.time, memory = {} }
  )
end

function Isolated:close()
  self.process:close()
end
Isolated.__close = Isolated.close

---@param spec string
---@param options { rules: any, time: number?, memory: number?, no_builtins: boolean? }
---@return tictactoe.Isolated
function isolated.open(spec, options)
  local limits = settings.limits(options)
  local players = roster.gather { check.argument("bot", spec, check.string) }
  if #players > 1 then
    check.fail("%s holds %d bots; name one of them", check.describe(spec), #players)
  end
  if players[1].problem then check.fail("%s", players[1].problem) end
  local process = worker.factory { players = players, limits = limits }()
  return setmetatable({ name = players[1].name, process = process, time = limits.time }, Isolated)
end

return isolated
