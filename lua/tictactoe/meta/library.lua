---@meta tictactoe
-- What `require "tictactoe"` gives.

---@class tictactoe
---@field _VERSION string
local ttt = {}

---Rules from a name such as "connect4", from "width,height,k", or from a table.
---@param rules? tictactoe.RulesLike default 3×3
---@return tictactoe.Rules
function ttt.rules(rules) end

---@param cells? integer[]|tictactoe.Set
---@return tictactoe.Set
function ttt.set(cells) end

---An empty game.
---@param rules? tictactoe.RulesLike default 3×3
---@return tictactoe.Game
function ttt.new(rules) end

---The number of move sequences of exactly that length.
---@param game tictactoe.Game
---@param depth integer
---@return integer
function ttt.perft(game, depth) end

---How `n` uniformly random continuations end.
---@param game tictactoe.Game
---@param n integer
---@param options? { seed: integer? }
---@return { X: integer, O: integer, draw: integer }
function ttt.playouts(game, n, options) end

---A game without history from a board, such as "X.O/.X./...".
---@param board string|table
---@param rules? tictactoe.RulesLike
---@param options? tictactoe.NotationOptions
---@return tictactoe.Game? game
---@return string? problem
function ttt.parse(board, rules, options) end

---The game that some moves lead to, such as "5 1 9" or "b2 a1".
---@param moves string|table
---@param rules? tictactoe.RulesLike
---@param options? tictactoe.NotationOptions
---@return tictactoe.Game? game
---@return string? problem
function ttt.replay(moves, rules, options) end

---The game that `game:save()` wrote.
---@param line string
---@return tictactoe.Game? game
---@return string? problem
function ttt.load(line) end

---A bot's name, perhaps with options as in "mcts:nodes=1000"; a bot file; or "brain:PATH".
---@alias tictactoe.Spec string|"random"|"classic"|"lines"|"easy"|"medium"|"hard"|"search"|"mcts"|"perfect"

---`search` also takes its weights by name.
---@class tictactoe.BotOptions: tictactoe.Weights
---@field seed? integer
---@field nodes? integer positions visited for each move; for mcts, simulations
---@field time? number seconds for each move
---@field memory? number the most MiB for tables or the tree
---@field skill? number search's, from 0 to 1
---@field depth? integer search's limit in plies
---@field exploration? number the weight of mcts's confidence term
---@field expand? integer the visits before a leaf of mcts gets children
---@field threads? integer perfect's

---@param spec tictactoe.Spec|tictactoe.Bot
---@param options? tictactoe.BotOptions
---@return tictactoe.Bot
function ttt.bot(spec, options) end

---Starts a built-in bot on a copy of the game, without blocking.
---@param spec tictactoe.Spec
---@param game tictactoe.Game
---@param options? tictactoe.BotOptions
---@return tictactoe.Job
function ttt.think(spec, game, options) end

---The result under perfect play and, unless drawn, the moves left until it; or nil and "limit".
---@param game tictactoe.Game
---@param options? tictactoe.OneSolveOptions
---@return tictactoe.Result? result
---@return integer|"limit"|nil plies
function ttt.solve(game, options) end

---The value of each legal move, keyed by cell, its plies counting that move; or nil and "limit".
---@param game tictactoe.Game
---@param options? tictactoe.OneSolveOptions
---@return table<integer, tictactoe.Value>? values
---@return "limit"? reason
function ttt.analyse(game, options) end

---A solver that keeps its table from one call to the next.
---@param options? tictactoe.SolverOptions
---@return tictactoe.Solver
function ttt.solver(options) end

---Plays one game.
---@param x tictactoe.Spec|tictactoe.Bot
---@param o tictactoe.Spec|tictactoe.Bot
---@param options? tictactoe.PlayOptions
---@return tictactoe.Record record
---@return tictactoe.Game game
function ttt.play(x, o, options) end

---Plays a round robin, with bot files in isolation. The result prints as a table.
---@param options tictactoe.TournamentOptions
---@return tictactoe.TournamentResult
function ttt.tournament(options) end

return ttt
