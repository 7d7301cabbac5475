---@meta tictactoe.core
-- The types that C provides. `tictactoe.core` itself is private to the library.

---@alias tictactoe.Side "X"|"O"
---@alias tictactoe.Result "X"|"O"|"draw"

---@class tictactoe.Weights
---@field open? number for an empty line; default 1
---@field win? number for a line that the move completes; default 70
---@field block? number for a line that the opponent is one short of; default 15
---@field own? number for each own mark on any other line; default 2
---@field other? number for each opposing mark on any other line; default 3

---An immutable set of cells. `<=` is the subset test.
---@class tictactoe.Set
---@operator add(tictactoe.Set): tictactoe.Set
---@operator mul(tictactoe.Set): tictactoe.Set
---@operator sub(tictactoe.Set): tictactoe.Set
---@operator len: integer
local Set = {}

---@param cell integer
---@return boolean
function Set:has(cell) end

---@return fun(): integer iterator over the cells, ascending
function Set:each() end

---@return integer[] cells ascending
function Set:cells() end

---Immutable. The four sizes are nil under custom lines.
---@class tictactoe.Rules
---@field cells integer
---@field width integer
---@field height integer
---@field layers integer
---@field k integer
---@field gravity boolean
---@field misere boolean
---@field exact boolean
---@field first tictactoe.Side
local Rules = {}

---All lines, or those through one cell.
---@param cell? integer
---@return tictactoe.Set[]
function Rules:lines(cell) end

---A cell from its name, such as "b2", or from its place; nil off the board.
---@param column integer|string
---@param row? integer from the top
---@param layer? integer
---@return integer?
function Rules:cell(column, row, layer) end

---@param cell integer
---@return integer column
---@return integer row from the top
---@return integer layer
function Rules:coords(cell) end

---@param cell integer
---@return string
function Rules:name(cell) end

---@class tictactoe.Game
---@field rules tictactoe.Rules
local Game = {}

---Raises on an illegal move, and then changes nothing.
---@param cell integer
---@return tictactoe.Result?
function Game:play(cell) end

---@param cell any
---@return boolean
---@return string? reason
function Game:can_play(cell) end

---Under gravity, the cell that a mark would fall to; nil when the column is full.
---@param column integer
---@return integer?
function Game:landing(column) end

---@return integer? cell nil when there is no move to take back
function Game:undo() end

---Empties the board.
function Game:reset() end

---@return tictactoe.Game
function Game:clone() end

---@return tictactoe.Side? side nil once the game is over
function Game:turn() end

---@return integer marks
function Game:ply() end

---@return tictactoe.Result? result nil while playing
function Game:result() end

---Whether the game is a certain draw: nobody can fill an unblocked line in the moves left.
---@return boolean
function Game:dead() end

---@return tictactoe.Set[]
function Game:winning_lines() end

---@return integer[] cells the legal ones, ascending
function Game:moves() end

---@return integer[] cells in the order played
function Game:history() end

---@param cell integer
---@return tictactoe.Side?
function Game:at(cell) end

---@param side tictactoe.Side
---@return tictactoe.Set
function Game:marks(side) end

---@return tictactoe.Set
function Game:empty() end

---The playable cells that would complete a line for `side`, in turn or not.
---@param side tictactoe.Side
---@return integer[]
function Game:threats(side) end

---The classic line score of each legal cell.
---@param weights? tictactoe.Weights
---@return table<integer, number>
function Game:scores(weights) end

---Equal exactly for equal positions under the same rules, in any run.
---@return string
function Game:key() end

---@return string key up to rotation and reflection
---@return integer[] map each cell's place in that image
function Game:canonical() end

---One line of text for ttt.load.
---@return string
function Game:save() end

---@class tictactoe.Dice
local Dice = {}

---The seed of the move about to be chosen.
---@param game tictactoe.Game
---@param context? tictactoe.Context
---@return integer
function Dice:roll(game, context) end

---@class tictactoe.core
---@field MAX_CELLS integer
---@field MAX_LINES integer
---@field MAX_LINE_CELLS integer
---@field cpu "baseline"|"avx2"|"avx512"
---@field game_methods table<string, function>
---@field describe fun(value: any): string
---@field is_set fun(value: any): boolean
---@field is_rules fun(value: any): boolean
---@field is_game fun(value: any): boolean
---@field is_policy fun(value: any): boolean
---@field set fun(cells?: integer[]|tictactoe.Set): tictactoe.Set
---@field rules fun(description: table, text: string): tictactoe.Rules
---@field new fun(rules: tictactoe.Rules): tictactoe.Game
---@field position fun(rules: tictactoe.Rules, x: integer[]|tictactoe.Set, o: integer[]|tictactoe.Set): tictactoe.Game?, string?
---@field advance fun(game: tictactoe.Game, cell: any, stop_dead: boolean): tictactoe.Game, string?, any
---@field policy fun(kind: string, options: table): tictactoe.Bot
---@field scores fun(game: tictactoe.Game, weights?: tictactoe.Weights): table<integer, number>
---@field perft fun(game: tictactoe.Game, depth: integer): integer
---@field playouts fun(game: tictactoe.Game, n: integer, seed?: integer): table<tictactoe.Result, integer>
---@field dice fun(options: { seed: integer? }): tictactoe.Dice
---@field mix fun(seed: integer, salt: integer): integer
---@field entropy fun(): integer
local core = {}

return core
