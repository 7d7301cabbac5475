-- ttt.solve, ttt.analyse and ttt.solver.
local check = require "tictactoe.check"
local core = require "tictactoe.core"

local solving = {}

---@class tictactoe.SolveOptions
---@field weak? boolean find only the result, not the number of moves
---@field time? number seconds
---@field nodes? integer

---@class tictactoe.SolverOptions
---@field memory? number the most MiB that the table grows to; default 64
---@field threads? integer default 1

---@class tictactoe.OneSolveOptions: tictactoe.SolveOptions, tictactoe.SolverOptions

---@class tictactoe.Value
---@field result tictactoe.Result under perfect play
---@field plies? integer moves until the win; absent for a draw, and in a weak solve

local DEFAULT_MEMORY = 64

local SOLVE_OPTIONS = { weak = check.boolean, time = check.number(0), nodes = check.integer(0) }
local SOLVER_OPTIONS = {
  memory = check.number(0.002, 32768),
  threads = check.integer(1, core.MAX_THREADS),
}

---The options of ttt.solve and ttt.analyse.
---@type tictactoe.Schema
solving.OPTIONS = {}
for _, schema in ipairs { SOLVE_OPTIONS, SOLVER_OPTIONS } do
  for name, kind in pairs(schema) do
    solving.OPTIONS[name] = kind
  end
end

---@param options tictactoe.SolverOptions already checked
---@return tictactoe.NativeSolver
function solving.native(options)
  return core.solver(options.memory or DEFAULT_MEMORY, options.threads or 1)
end

---A solver whose table lasts from one call to the next, as long as the rules stay the same.
---@class tictactoe.Solver
local Solver = { __name = "tictactoe.Solver" }
Solver.__index = Solver

---What each solver wraps. Looking it up checks `self` without a call, which an endgame would feel.
---@type table<tictactoe.Solver, tictactoe.NativeSolver>
local natives = setmetatable({}, {
  __mode = "k",
  __index = function(_, value)
    check.fail("self must be a solver, got %s (call methods with a colon)", check.describe(value))
  end,
})

---The result under perfect play and, unless drawn, the moves left until it; or nil and "limit".
---@param game tictactoe.Game
---@param options? tictactoe.SolveOptions
---@return tictactoe.Result? result
---@return integer|"limit"|nil plies
function Solver:solve(game, options)
  local native = natives[self]
  if options == nil then return native:solve(game) end
  options = check.options(options, SOLVE_OPTIONS)
  return native:solve(game, options.weak, options.nodes, options.time)
end

---The value of each legal move, keyed by cell, its plies counting that move; or nil and "limit".
---@param game tictactoe.Game
---@param options? tictactoe.SolveOptions
---@return table<integer, tictactoe.Value>? values
---@return "limit"? reason
function Solver:analyse(game, options)
  local native = natives[self]
  options = check.options(options, SOLVE_OPTIONS)
  return native:analyse(game, options.weak, options.nodes, options.time)
end

---How many nodes this solver has searched in all.
---@return integer
function Solver:nodes()
  return natives[self]:nodes()
end

---@param options? tictactoe.SolverOptions
---@return tictactoe.Solver
function solving.solver(options)
  local solver = setmetatable({}, Solver)
  natives[solver] = solving.native(check.options(options, SOLVER_OPTIONS))
  return solver
end

---@param game tictactoe.Game
---@param options? tictactoe.OneSolveOptions
---@return tictactoe.Result? result
---@return integer|"limit"|nil plies
function solving.solve(game, options)
  options = check.options(options, solving.OPTIONS)
  check.argument("game", game, check.game)
  return solving.native(options):solve(game, options.weak, options.nodes, options.time)
end

---@param game tictactoe.Game
---@param options? tictactoe.OneSolveOptions
---@return table<integer, tictactoe.Value>? values
---@return "limit"? reason
function solving.analyse(game, options)
  options = check.options(options, solving.OPTIONS)
  check.argument("game", game, check.game)
  return solving.native(options):analyse(game, options.weak, options.nodes, options.time)
end

return solving
