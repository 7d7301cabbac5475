-- The game loop, and the only referee.
local bots = require "tictactoe.bots"
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local rules = require "tictactoe.rules"

local advance, xpcall = core.advance, xpcall

local loop = {}

---@alias tictactoe.Reason "line"|"full"|"dead"|"illegal"|"error"|"time"|"memory"|"crash"

---@class tictactoe.Record
---@field result tictactoe.Result
---@field moves integer[] the opening included
---@field reason tictactoe.Reason
---@field message? string what went wrong, after a forfeit
---@field traceback? string where, after an error

---@class tictactoe.PlayOptions
---@field rules? tictactoe.RulesLike
---@field opening? string|integer[] moves to start from
---@field seed? integer
---@field time? number seconds a move, passed on as context.time
---@field on_move? fun(game: tictactoe.Game, cell: integer)
---@field stop_dead? boolean end a certain draw early; default true
---@field forfeit? boolean a bot's error or illegal move loses the game, and is not raised

---The reasons that mean a forfeit. A bot that raises a table with one as its `reason` is recorded
---with that table's `message`, `traceback` and `output`.
loop.FORFEITS = { illegal = true, error = true, time = true, memory = true, crash = true }

local OPPONENT = { X = "O", O = "X" }

---The message handler: turns whatever a bot raised into a forfeit.
---@param raised any
---@return table
local function describe_error(raised)
  if type(raised) == "table" and loop.FORFEITS[rawget(raised, "reason")] then return raised end
  local printable, text = pcall(tostring, raised)
  return {
    reason = "error",
    message = printable and text or check.describe(raised),
    traceback = debug.traceback("", 2):sub(2),
    raised = raised,
  }
end

---Plays until the game ends or a move is illegal, and returns what core.advance said last.
---@param game tictactoe.Game
---@param bot tictactoe.Bot the one to move
---@param context tictactoe.Context
---@param other tictactoe.Bot
---@param other_context tictactoe.Context
---@param stop_dead boolean
---@param on_move? function
---@return string reason
---@return any detail
local function take_turns(game, bot, context, other, other_context, stop_dead, on_move)
  local view = game:clone()
  while true do
    local cell = bot(view, context)
    local next_view, reason, detail = advance(game, cell, stop_dead)
    if on_move and reason ~= "illegal" then
      local ok, failure = xpcall(on_move, describe_error, game:clone(), cell)
      if not ok then return "on_move", failure end
    end
    if reason then return reason, detail end
    view, bot, context, other, other_context = next_view, other, other_context, bot, context
  end
end

---@param failure table
---@param culprit string
local function raise(failure, culprit)
  if failure.raised ~= nil and type(failure.raised) ~= "string" then error(failure.raised, 0) end
  local trace = failure.traceback and "\n" .. failure.traceback or ""
  check.fail("%s: %s%s", culprit, tostring(failure.message), trace)
end

---Plays out `game` between two callables. Checks nothing, so that a tournament can call it for each
---game: `options` are ttt.play's, of which it reads neither `rules`, `opening` nor `seed`.
---@param x tictactoe.Bot
---@param o tictactoe.Bot
---@param game tictactoe.Game
---@param seed integer?
---@param options tictactoe.PlayOptions
---@return tictactoe.Record
function loop.referee(x, o, game, seed, options)
  local side, stop_dead = game:turn(), options.stop_dead ~= false
  if not side or (stop_dead and game:dead()) then
    local result = game:result() or "draw"
    local reason = side and "dead" or result == "draw" and "full" or "line"
    return { result = result, moves = game:history(), reason = reason }
  end

  local unseeded, time = not seed or nil, options.time
  seed = seed or core.entropy()
  local context = { side = side, seed = seed, memory = {}, time = time }
  local other_context = { side = OPPONENT[side], seed = seed, memory = {}, time = time }
  if unseeded then
    context.unseeded, other_context.unseeded = true, true
  end
  if side == "O" then
    x, o = o, x
  end
  local ok, reason, detail = xpcall(
    take_turns,
    describe_error,
    game,
    x,
    context,
    o,
    other_context,
    stop_dead,
    options.on_move
  )
  if ok and reason ~= "illegal" and reason ~= "on_move" then
    return { result = detail, moves = game:history(), reason = reason }
  end

  if reason == "on_move" then raise(detail, "on_move") end
  -- Lua calls no handler when memory runs out, so that error arrives as plain text.
  local failure = ok and { reason = reason, message = "illegal move: " .. detail }
    or type(reason) == "table" and reason
    or { reason = "memory", message = reason }
  side = game:turn()
  if type(failure.raised) == "string" and failure.raised:find "interrupted!$" then
    error(failure.raised, 0) -- Ctrl-C is nobody's forfeit
  end
  if not options.forfeit or not side then raise(failure, side and "player " .. side or "play") end
  return {
    result = OPPONENT[side],
    moves = game:history(),
    reason = failure.reason,
    message = failure.message,
    traceback = failure.traceback,
    output = failure.output,
  }
end

local OPTIONS = {
  rules = check.anything,
  opening = check.anything,
  seed = check.seed,
  time = check.positive,
  on_move = check.callable,
  stop_dead = check.boolean,
  forfeit = check.boolean,
}

---@param x string|tictactoe.Bot
---@param o string|tictactoe.Bot
---@param options? tictactoe.PlayOptions
---@return tictactoe.Record
---@return tictactoe.Game
function loop.play(x, o, options)
  options = check.options(options, OPTIONS)
  local game = core.new(rules.resolve(options.rules))
  if options.opening ~= nil then
    local opened, message = require("tictactoe.notation").replay(options.opening, game.rules)
    if not opened then check.fail("opening: %s", message) end
    game = opened --[[@as tictactoe.Game]]
  end
  return loop.referee(bots.new(x), bots.new(o), game, options.seed, options), game
end

return loop
