-- Games as SGF, in the form that gomoku programs read.
local check = require "tictactoe.check"
local text = require "tictactoe.text"
local ttt = require "tictactoe"

local sgf = {}

local LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
local MARGINS = { line = "1", time = "T" } -- any other win is by forfeit

---@param value string
---@return string
local function escape(value)
  return (text.printable(value):gsub("[]\\]", "\\%0"))
end

---@param rules tictactoe.Rules
---@return string[] black a node for each cell
---@return string[] white
local function move_nodes(rules)
  local black, white = {}, {}
  for cell = 1, rules.cells do
    local x, y = (cell - 1) % rules.width + 1, (cell - 1) // rules.width + 1
    local point = LETTERS:sub(x, x) .. LETTERS:sub(y, y)
    black[cell], white[cell] = (";B[%s]"):format(point), (";W[%s]"):format(point)
  end
  return black, white
end

---Black is whoever moves first.
---@param header tictactoe.Header
---@return fun(record: tictactoe.GameRecord): string # a game as one line
function sgf.writer(header)
  local rules = ttt.rules(header.rules)
  if not rules.width or rules.layers > 1 or math.max(rules.width, rules.height) > #LETTERS then
    check.fail(
      "SGF holds only flat boards up to %d cells a side, not %s",
      #LETTERS,
      text.quote(header.rules)
    )
  end
  local size = rules.width == rules.height and rules.width or rules.width .. ":" .. rules.height
  local root = ("(;FF[4]GM[4]SZ[%s]CA[UTF-8]RU[%s]"):format(size, escape(header.rules))
  local first, second, names = rules.first, rules.first == "X" and "O" or "X", {}
  local black, white = move_nodes(rules)
  for _, player in ipairs(header.players) do
    names[player.name] = escape(player.name)
  end
  return function(record)
    local winner = record.result == first and "B+" or "W+"
    local result = record.result == "draw" and "0" or winner .. (MARGINS[record.reason] or "F")
    local comment = record.message and ("C[%s]"):format(escape(record.message)) or ""
    local players = ("PB[%s]PW[%s]"):format(names[record[first]], names[record[second]])
    local nodes = { ("%sGN[%d]%sRE[%s]%s"):format(root, record.game, players, result, comment) }
    for ply, cell in ipairs(record.moves) do
      nodes[ply + 1] = (ply % 2 == 1 and black or white)[cell]
    end
    return table.concat(nodes) .. ")\n"
  end
end

return sgf
