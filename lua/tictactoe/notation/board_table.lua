-- A board held in a Lua table, read into one symbol a cell.
local board_text = require "tictactoe.notation.board_text"
local numbering = require "tictactoe.notation.numbering"
local row = require "tictactoe.notation.row"
local split = require "tictactoe.notation.split"
local text = require "tictactoe.text"

local board_table = {}

-- No row is longer, even with wide gaps between its cells.
local ROW_BYTES_A_CELL = 16

---@class tictactoe.Flattening
---@field symbols any[]
---@field base integer the first key of each table

---@param source table
---@return table? first the first table among its values
local function any_table(source)
  for _, value in next, source do
    if type(value) == "table" then return value end
  end
  return nil
end

---@param source table
---@param size integer
---@param base integer
---@return string? problem
local function check_keys(source, size, base)
  for key in next, source do
    if type(key) ~= "number" or key % 1 ~= 0 or key < base or key >= base + size then
      local advice = key == 0 and "; if it counts from 0, set the option base=0" or ""
      return ("the table has key %s, but only keys %d to %d fit the board%s"):format(
        text.quote(key),
        base,
        base + size - 1,
        advice
      )
    end
  end
  return nil
end

---@param source any
---@param sizes integer[] entries at each depth
---@param depth integer
---@param offset integer symbols before this part
---@param into tictactoe.Flattening
---@return string? problem
local function flatten(source, sizes, depth, offset, into)
  local size = sizes[depth]
  if not size then
    local is_padded = type(source) == "string" and #source > 1
    into.symbols[offset + 1] = is_padded and split.trim(source) or source
    return nil
  elseif type(source) == "string" and depth == #sizes then
    local symbols = row.exact(source, size)
    if not symbols then return ("%s is not a row of %d cells"):format(text.quote(source), size) end
    return flatten(symbols, sizes, depth, offset, { symbols = into.symbols, base = 1 })
  elseif type(source) ~= "table" then
    return source and ("expected a row, got %s"):format(text.quote(source)) or nil
  end
  local base = into.base
  local problem = check_keys(source, size, base)
  for i = 0, size - 1 do
    problem = problem
      or flatten(rawget(source, base + i), sizes, depth + 1, offset * size + i, into)
  end
  return problem
end

---@param source table
---@param cells integer
---@return boolean
local function holds_row_strings(source, cells)
  local count, longest = 0, 0
  for key, value in next, source do
    count = count + 1
    if type(value) ~= "string" or type(key) ~= "number" or count >= cells then return false end
    longest = math.max(longest, #value)
  end
  local is_array = true
  for i = 1, count do
    is_array = is_array and rawget(source, i) ~= nil
  end
  return is_array and longest > 1 and longest <= cells * ROW_BYTES_A_CELL
end

---@param source table
---@param rules tictactoe.Rules
---@param options tictactoe.NotationOptions
---@return any[]? symbols
---@return tictactoe.NotationOptions|string layout the order they are in, or the problem
function board_table.read(source, rules, options)
  if holds_row_strings(source, rules.cells) then
    return board_text.read(table.concat(source, "/"), rules, options)
  end
  local width, height, layers = numbering.shape(rules)
  if options.column_major then
    width, height = height, width
  end
  local sizes, inner = { rules.cells }, any_table(source)
  if inner and layers > 1 and (any_table(inner) or holds_row_strings(inner, rules.cells)) then
    sizes = { layers, height, width }
  elseif inner then
    sizes = { layers * height, width }
  end
  local into = { symbols = {}, base = options.base or 1 }
  local problem = flatten(source, sizes, 1, 0, into)
  if problem then return nil, problem end
  return into.symbols, options
end

return board_table
