---@meta
-- What C provides for solving.

---Each method gives nil and "limit" when `nodes` or `seconds` run out.
---@class tictactoe.NativeSolver
local NativeSolver = {}

---@param game tictactoe.Game
---@param weak? boolean
---@param nodes? integer
---@param seconds? number
---@return tictactoe.Result? result
---@return integer|"limit"|nil plies
function NativeSolver:solve(game, weak, nodes, seconds) end

---@param game tictactoe.Game
---@param weak? boolean
---@param nodes? integer
---@param seconds? number
---@return table<integer, tictactoe.Value>? values
---@return "limit"? reason
function NativeSolver:analyse(game, weak, nodes, seconds) end

---One of the best moves, picked by `seed`, and the game's value.
---@param game tictactoe.Game
---@param weak boolean?
---@param nodes integer?
---@param seconds number?
---@param seed integer
---@return integer? cell
---@return tictactoe.Result|"limit" result
---@return integer? plies
function NativeSolver:choose(game, weak, nodes, seconds, seed) end

---@return integer
function NativeSolver:nodes() end

---@class tictactoe.core
---@field MAX_THREADS integer
local core = {}

---@param mebibytes number
---@param threads integer
---@return tictactoe.NativeSolver
function core.solver(mebibytes, threads) end
