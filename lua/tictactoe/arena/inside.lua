-- Runs inside a box, once: builds the world that a bot sees, and returns the function through which
-- the worker talks to it. The state is put back to this point before each game.
--
-- The library keeps this state's own globals. A bot gets a table of the names listed here, and no
-- way to the library's globals or to tictactoe.core.
local tools, open_core = ...
local fetch, write = tools.fetch, tools.write

local SHARED = [[
  _VERSION assert collectgarbage error getmetatable ipairs pcall rawequal rawget rawlen rawset
  select setmetatable tonumber tostring type xpcall coroutine math os string table utf8
]]
local NOT_FOUND = "module '%s' not found: a bot may require tictactoe and files in its own folder"

---A `require` over the chunks that the worker has of one kind.
---@param kind string
---@param loaded table<string, any>
---@param globals table
---@return fun(name: string): any
local function requirer(kind, loaded, globals)
  return function(name)
    if loaded[name] == nil then
      local chunk = fetch(kind, name)
      if not chunk then error(NOT_FOUND:format(name), 2) end
      local value = assert(load(chunk, name, "b", globals))(name)
      loaded[name] = value == nil or value
    end
    return loaded[name]
  end
end

_G.require = requirer("library", { ["tictactoe.core"] = open_core(), tools = tools }, _G)
local bots = require "tictactoe.bots"
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local repeatable = require "tictactoe.arena.repeatable"
local ttt = require "tictactoe"

local world = { next = repeatable.next, pairs = repeatable.pairs }
for name in SHARED:gmatch "%S+" do
  world[name] = _G[name]
end
world._G = world
rawset(string, "dump", nil)
rawset(table, "sort", repeatable.sort)

function world.load(chunk, name, _, ...)
  if select("#", ...) == 0 then return load(chunk, name, "t", world) end
  return load(chunk, name, "t", (...))
end

-- Printing ----------------------------------------------------------------------------------------

function world.print(...)
  local values = table.pack(...)
  for i = 1, values.n do
    values[i] = tostring(values[i])
  end
  write(table.concat(values, "\t") .. "\n")
end

world.warn = world.print

local output = {}

function output:write(...)
  write(table.concat { ... })
  return self
end

function output:flush()
  return self
end

world.io = { stdout = output, stderr = output, flush = output.flush }

function world.io.write(...)
  return output:write(...)
end

-- Coroutines, which the timer must follow ---------------------------------------------------------

local create, resume = coroutine.create, coroutine.resume

local function timed_resume(...)
  return tools.resume(resume, ...)
end

local function unwrap(ok, ...)
  if not ok then error((...), 0) end
  return ...
end

rawset(coroutine, "resume", timed_resume)
rawset(coroutine, "wrap", function(body)
  local thread = create(body)
  return function(...)
    return unwrap(timed_resume(thread, ...))
  end
end)

-- Chance, all of it from the game's seed ----------------------------------------------------------

local last_seed = 0

---@return integer
local function next_seed()
  last_seed = core.mix(last_seed, 0)
  return last_seed
end

local randomseed, now = math.randomseed, os.time

-- Seeding from the time asks for any seed. Taken literally, a second's games would all be alike.
rawset(math, "randomseed", function(seed, ...)
  if seed == nil or (math.type(seed) and math.abs(seed - now()) <= 2) then
    return randomseed(next_seed())
  end
  return randomseed(seed, ...)
end)

---@param options any
---@return table
local function seeded(options)
  local copy = { seed = next_seed() }
  if options == nil then return copy end
  for name, value in pairs(check.argument("options", options, check.table)) do
    copy[name] = value
  end
  return copy
end

-- The library -------------------------------------------------------------------------------------

local library = {}
for name in ("_VERSION rules set new perft parse replay load"):gmatch "%S+" do
  library[name] = ttt[name]
end

function library.playouts(game, n, options)
  return ttt.playouts(game, n, seeded(options))
end

local has_builtins = fetch "builtins"

local function make_bot(spec, options)
  if type(spec) ~= "string" then return bots.new(spec, options) end
  if not has_builtins then error("the built-in bots are not allowed in this tournament", 2) end
  if bots.classify(spec) ~= "built-in" then
    error("in a tournament, ttt.bot makes only built-in bots", 2)
  end
  local name, settings = bots.parse(spec, options)
  return bots.new(name, seeded(settings))
end

if has_builtins then
  library.bot = make_bot
  library.solve, library.analyse, library.solver = ttt.solve, ttt.analyse, ttt.solver
  require "tictactoe.bots.instant"
end

function library.play(x, o, options)
  return ttt.play(make_bot(x), make_bot(o), seeded(options))
end

world.require = requirer("bot", {
  tictactoe = library,
  coroutine = coroutine,
  math = math,
  string = string,
  table = table,
  utf8 = utf8,
}, world)

-- What the worker asks ----------------------------------------------------------------------------

local game = ttt.new(fetch "rules")
local bot, context
local commands = {}

function commands.load(side, seed, time)
  context = { side = side, seed = seed, time = time, memory = {} }
  last_seed = core.mix(seed, side:byte())
  randomseed(next_seed())
  bot = assert(load(fetch "main", "bot", "b", world))()
  if not check.callable.accepts(bot) then
    error("the file must return a function(game, context), got " .. check.describe(bot), 0)
  end
  return true
end

---Plays the moves made since the bot was last asked, and asks it.
function commands.move(...)
  for i = 1, select("#", ...) do
    game:play((select(i, ...)))
  end
  return bot(game:clone(), context)
end

function commands.position()
  return bot(assert(ttt.load(fetch "position")), context)
end

return function(command, ...)
  return commands[command](...)
end
