---@meta
-- What C provides for the bots that take time to choose.

---The second result of `search`, its presets, and `mcts`.
---@class tictactoe.Report
---@field depth integer plies looked ahead
---@field nodes integer positions visited; for mcts, simulations
---@field score number for the side to move: search's is 0 when even, and mcts's is from 0 to 1
---@field line integer[] the play expected, from the chosen cell on
---@field result? tictactoe.Result when proven
---@field plies? integer a proven win or loss comes within so many moves

---A bot's options and working memory, for one set of rules.
---@class tictactoe.Thinker
local Thinker = {}

---@param game tictactoe.Game
---@param seed integer
---@param seconds? number
---@return integer cell
---@return tictactoe.Report
function Thinker:choose(game, seed, seconds) end

---@class tictactoe.core
local core = {}

---@param game tictactoe.Game
---@param options table
---@param weights? table<string, any>
---@return tictactoe.Thinker
function core.search_thinker(game, options, weights) end

---@param game tictactoe.Game
---@param options table
---@return tictactoe.Thinker
function core.mcts_thinker(game, options) end

---@param game tictactoe.Game
---@param options table
---@return tictactoe.Thinker
function core.perfect_thinker(game, options) end

---@param rules tictactoe.Rules
---@return table<string, integer> defaults by option name
function core.search_weights(rules) end

---Gives the thinker to a new thread, for good.
---@param thinker tictactoe.Thinker
---@param game tictactoe.Game
---@param seed integer
---@return tictactoe.Job
function core.start_job(thinker, game, seed) end
