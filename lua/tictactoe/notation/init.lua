-- Games from boards, moves and saved lines. The readers load when first used.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local resolve = require("tictactoe.rules").resolve

local notation = {}

local MAX_TEXT_BYTES = 65536
local TOO_LONG = ("the text is longer than %d bytes"):format(MAX_TEXT_BYTES)

local NO_OPTIONS = {}
local OPTIONS = {
  base = check.integer(0, 1),
  numpad = check.boolean,
  column_major = check.boolean,
  coords = check.one_of("row,column", "x,y", "offset", "cells"),
}
local TEXT_OR_TABLE = check.kind("a string or a table", function(value)
  return type(value) == "string" or type(value) == "table"
end)

---Checks the options of `parse` and `replay`.
---@param options? tictactoe.NotationOptions
---@return tictactoe.NotationOptions
function notation.options(options)
  return options == nil and NO_OPTIONS or check.options(options, OPTIONS)
end

---A game without history from a board.
---@param board string|table
---@param rules? tictactoe.RulesLike
---@param options? tictactoe.NotationOptions
---@return tictactoe.Game?
---@return string? problem
function notation.parse(board, rules, options)
  check.argument("board", board, TEXT_OR_TABLE)
  rules, options = resolve(rules), notation.options(options)
  local is_text = type(board) == "string"
  if is_text and #board > MAX_TEXT_BYTES then return nil, TOO_LONG end
  local reader = is_text and "tictactoe.notation.board_text" or "tictactoe.notation.board_table"
  local symbols, layout = require(reader).read(board, rules, options)
  if not symbols then return nil, layout end
  local held, problem = require("tictactoe.notation.marks").read(symbols, layout, rules, options)
  if not held then return nil, problem end
  return core.position(rules, held.X, held.O)
end

---The quick way through a plain array of legal cells.
---@param game tictactoe.Game
---@param cells any[]
---@return boolean played all of it; otherwise the game is empty again
local function play_cells(game, cells)
  local play, can_play, count = game.play, game.can_play, #cells
  for i = 1, count do
    if not can_play(game, cells[i]) then break end
    play(game, cells[i])
  end
  if game:ply() == count and next(cells, count > 0 and count or nil) == nil then return true end
  game:reset()
  return false
end

---The game that a list of moves leads to.
---@param moves string|table
---@param rules? tictactoe.RulesLike
---@param options? tictactoe.NotationOptions
---@return tictactoe.Game?
---@return string? problem
function notation.replay(moves, rules, options)
  local game = core.new(resolve(rules))
  if type(moves) == "table" then
    if options == nil and not getmetatable(moves) and play_cells(game, moves) then return game end
    return require("tictactoe.notation.moves").play_table(game, moves, notation.options(options))
  end
  check.argument("moves", moves, TEXT_OR_TABLE)
  options = notation.options(options)
  if #moves > MAX_TEXT_BYTES then return nil, TOO_LONG end
  return require("tictactoe.notation.moves").play_text(game, moves, options)
end

---The position on one line, as "X.O/.X./...".
---@param game tictactoe.Game
---@return string
function notation.board(game)
  return require("tictactoe.notation.saved").board(check.argument("game", game, check.game))
end

---One line that carries the rules, the position and the history.
---@param game tictactoe.Game
---@return string
function notation.save(game)
  return require("tictactoe.notation.saved").write(check.argument("self", game, check.game))
end

---The game that `save` wrote.
---@param line string
---@return tictactoe.Game?
---@return string? problem
function notation.load(line)
  return require("tictactoe.notation.saved").read(check.argument("text", line, check.string))
end

return notation
