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
local NO_OPTIONS = {}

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
---@field private native tictactoe.NativeSolver
local Solver = { __name = "tictactoe.Solver" }
Solver.__index = Solver

local IS_SOLVER = check.kind("a solver (call methods with a colon)", function(value)
  return getmetatable(value) == Solver
end)

---@param solver any
---@param options any
---@return tictactoe.SolveOptions
local function check_call(solver, options)
  if getmetatable(solver) ~= Solver then check.argument("self", solver, IS_SOLVER) end
  return options == nil and NO_OPTIONS or check.options(options, SOLVE_OPTIONS)
end

---The result under perfect play and, unless drawn, the moves left until it; or nil and "limit".
---@param game tictactoe.Game
---@param options? tictactoe.SolveOptions
---@return tictactoe.Result? result
---@return integer|"limit"|nil plies
function Solver:solve(game, options)
  options = check_call(self, options)
  return self.native:solve(game, options.weak, options.nodes, options.time)
end

---The value of each legal move, keyed by cell, its plies counting that move; or nil and "limit".
---@param game tictactoe.Game
---@param options? tictactoe.SolveOptions
---@return table<integer, tictactoe.Value>? values
---@return "limit"? reason
function Solver:analyse(game, options)
  options = check_call(self, options)
  return self.native:analyse(game, options.weak, options.nodes, options.time)
end

---How many nodes this solver has searched in all.
---@return integer
function Solver:nodes()
  check_call(self)
  return self.native:nodes()
end

---@param options? tictactoe.SolverOptions
---@return tictactoe.Solver
function solving.solver(options)
  return setmetatable({ native = solving.native(check.options(options, SOLVER_OPTIONS)) }, Solver)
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
