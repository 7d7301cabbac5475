-- A bot file in a box: a Lua state of its own, inside a worker.
local sandbox = require "tictactoe.sandbox" ---@type tictactoe.sandbox

local boxed = {}

---Library modules as bytecode, compiled once for all boxes. With no line numbers in them, messages
---and tracebacks point at the bot alone.
---@type table<string, string>
local library = {}

---@param name string
---@return string
local function library_chunk(name)
  if not library[name] then
    local path = assert(package.searchpath(name, package.path))
    local file <close> = assert(io.open(path, "rb"))
    library[name] = string.dump(assert(load(file:read "a", "=" .. name, "t")), true)
  end
  return library[name]
end

---Once in a worker, and not on the bot's time.
---@param player tictactoe.Player
local function compile(player)
  if player.main.bytecode then return end
  for _, files in ipairs { player.modules, { player.main } } do
    for _, file in pairs(files) do
      file.bytecode = string.dump(assert(load(file.text, "@" .. file.path, "t")))
    end
  end
end

---@class tictactoe.Boxed
---@field private box tictactoe.Box
---@field private limits tictactoe.Limits
---@field private player tictactoe.Player
---@field private position string
local Boxed = {}
Boxed.__index = Boxed

---Why a move failed, when the box has no message of its own.
---@param reason "time"|"memory"
---@param limits tictactoe.Limits
---@return string
function boxed.over_limit(reason, limits)
  if reason == "time" then return ("took more than %g s"):format(limits.time) end
  return ("used more than %g MiB"):format(limits.memory)
end

---Passes on the bot's answer, or raises its failure as a forfeit.
---@private
function Boxed:answer(cell, reason, message, traceback)
  if not reason then return cell end
  if reason ~= "error" then
    message = boxed.over_limit(reason, self.limits)
  elseif type(message) ~= "string" then
    message = ("raised %s"):format(type(message) == "table" and "an object" or tostring(message))
  end
  traceback = traceback:gsub("\n\t%?:[^\n]*", ""):gsub("\n\t%(%.%.%.tail calls%.%.%.%)", "")
  error { reason = reason, message = message, traceback = traceback:find "\n" and traceback or nil }
end

---Starts a game: empties the box and runs the bot's file.
---@param player tictactoe.Player
---@param context tictactoe.Context
function Boxed:load(player, context)
  compile(player)
  self.player = player
  self.box:reset()
  self:answer(self.box:call("load", context.side, context.seed, context.time))
end

---@param ... integer the moves played since the bot was last asked
---@return any
function Boxed:move(...)
  return self:answer(self.box:call("move", ...))
end

---@param position string as game:save() gives it
---@return any
function Boxed:move_in(position)
  self.position = position
  return self:answer(self.box:call "position")
end

---@param watch tictactoe.Watch
---@param seat integer
---@param limits tictactoe.Limits
---@return tictactoe.Boxed
function boxed.new(watch, seat, limits)
  local self = setmetatable({ limits = limits }, Boxed)
  ---@diagnostic disable: invisible
  local function fetch(kind, name)
    if kind == "main" then return self.player.main.bytecode end
    if kind == "bot" then
      return (self.player.modules[tostring(name):gsub("/", ".")] or {}).bytecode
    end
    if kind == "library" then return library_chunk(name) end
    if kind == "position" then return self.position end
    if kind == "rules" then return limits.rules end
    return not limits.no_builtins and "builtins" or nil
  end
  local open_core = package.loadlib(
    assert(package.searchpath("tictactoe.core", package.cpath)),
    "luaopen_tictactoe_core"
  )
  local bytes = math.floor(limits.memory * 2 ^ 20)
  self.box = sandbox.box(
    fetch,
    library_chunk "tictactoe.arena.inside",
    open_core,
    watch,
    seat,
    limits.time,
    bytes
  )
  ---@diagnostic enable: invisible
  return self
end

return boxed
