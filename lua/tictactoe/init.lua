-- The public face of the library, typed in meta/library.lua. Parts load when first used.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local resolve = require("tictactoe.rules").resolve

local ttt = { _VERSION = "dev-1" }

function core.game_methods.scores(game, weights)
  if weights ~= nil then check.options(weights, require("tictactoe.bots.instant").WEIGHTS) end
  return core.scores(game, weights)
end

function core.game_methods.save(game)
  return require("tictactoe.notation").save(game)
end

ttt.rules = resolve
ttt.set = core.set
ttt.perft = core.perft

function ttt.new(rules)
  return core.new(resolve(rules))
end

local PLAYOUT_OPTIONS = { seed = check.seed }

function ttt.playouts(game, n, options)
  return core.playouts(
    game,
    n,
    options ~= nil and check.options(options, PLAYOUT_OPTIONS).seed or nil
  )
end

---@param module string
---@param name string
---@return function
local function from(module, name)
  local found
  return function(...)
    found = found or require(module)[name]
    return found(...)
  end
end

ttt.bot = from("tictactoe.bots", "new")
ttt.play = from("tictactoe.loop", "play")
ttt.parse = from("tictactoe.notation", "parse")
ttt.replay = from("tictactoe.notation", "replay")
ttt.load = from("tictactoe.notation", "load")
ttt.solve = from("tictactoe.solving", "solve")
ttt.analyse = from("tictactoe.solving", "analyse")
ttt.solver = from("tictactoe.solving", "solver")
ttt.think = from("tictactoe.think", "start")

function ttt.tournament(options)
  check.not_on_luajit "ttt.tournament"
  return require("tictactoe.arena").tournament(options)
end

return ttt
