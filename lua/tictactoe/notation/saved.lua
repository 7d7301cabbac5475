-- The saved game: `tictactoe/1 rules=3,3,3 moves=5,1 board=O../.X./...`.
-- The board is the final one and comes last, so a line that was cut short never loads.
local core = require "tictactoe.core"
local numbering = require "tictactoe.notation.numbering"
local resolve = require("tictactoe.rules").resolve
local split = require "tictactoe.notation.split"
local text = require "tictactoe.text"

local saved = {}

local VERSION = 1
local MAX_MIB = 4

---The position on one line, with "/" between rows.
---@param game tictactoe.Game
---@return string
function saved.board(game)
  local rules, symbols, rows = game.rules, {}, {}
  for cell = 1, rules.cells do
    symbols[cell] = "."
  end
  for _, side in ipairs { "X", "O" } do
    for _, cell in ipairs(game:marks(side):cells()) do
      symbols[cell] = side
    end
  end
  local width = numbering.shape(rules)
  for first = 1, rules.cells, width do
    rows[#rows + 1] = table.concat(symbols, "", first, first + width - 1)
  end
  return table.concat(rows, "/")
end

---@param game tictactoe.Game
---@return string
function saved.write(game)
  return ("tictactoe/%d rules=%s moves=%s board=%s"):format(
    VERSION,
    tostring(game.rules),
    table.concat(game:history(), ","),
    saved.board(game)
  )
end

---@param line string
---@return string? rules
---@return string moves or the problem
---@return string? board
local function fields(line)
  local version, rest = line:match "^tictactoe/(%d+)(.*)$"
  if not version then
    return nil, ('%s is not a saved game, which starts with "tictactoe/"'):format(text.quote(line))
  elseif tonumber(version) ~= VERSION then
    local message = "the game was saved in format %s, and this release reads format %d"
    return nil, message:format(text.shorten(version, 9), VERSION)
  end
  local rules_end, moves_start = rest:find(" moves=", 1, true)
  local rules = rules_end and rest:sub(1, rules_end - 1):match "^ rules=(.*)$"
  local moves, board = rest:match("^([%d,]*) board=([XO./]*)$", (moves_start or 0) + 1)
  if not (rules and moves) then
    return nil, "the saved game is damaged: it should have rules=, moves= and board="
  end
  return rules, moves, board
end

---@param rules tictactoe.Rules
---@param history integer[]
---@param board string
---@return tictactoe.Game?
---@return string? problem
local function rebuild(rules, history, board)
  local flat, played, held = board:gsub("/", ""), {}, { X = {}, O = {} }
  if #flat ~= rules.cells then
    return nil, ("its board should have %d cells, not %d"):format(rules.cells, #flat)
  end
  for _, cell in ipairs(history) do
    played[cell] = true
  end
  for cell, side in flat:gmatch "()([XO])" do
    if not played[cell] then table.insert(held[side], cell) end
  end
  local game, problem = core.position(rules, held.X, held.O)
  if not game then return nil, problem end
  for i, cell in ipairs(history) do
    if
      cell < 1
      or cell > #flat
      or flat:sub(cell, cell) ~= game:turn()
      or not game:can_play(cell)
    then
      return nil, ("move %d does not agree with its board"):format(i)
    end
    game:play(cell)
  end
  return game
end

---@param source string
---@return tictactoe.Game?
---@return string? problem
function saved.read(source)
  if #source > MAX_MIB * 2 ^ 20 then
    return nil, ("a saved game takes at most %d MiB"):format(MAX_MIB)
  end
  local rules_text, moves, board = fields(split.trim(split.unquote(split.plain(source))))
  if not (rules_text and board) then return nil, moves end
  local known, rules = pcall(resolve, rules_text)
  if not known then
    return nil, "the saved game has rules that cannot be read: " .. text.without_place(rules)
  end
  local history = {}
  for number in moves:gmatch "%d+" do
    history[#history + 1] = tonumber(number)
    if #history > rules.cells then break end
  end
  local game, problem = rebuild(rules, history, board)
  return game, not game and "the saved game is damaged: " .. problem or nil
end

return saved
