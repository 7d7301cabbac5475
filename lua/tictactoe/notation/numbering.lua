-- The ways in which other programs number a board, mapped to our cells.
local floor = math.floor

---@class tictactoe.NotationOptions
---@field base? integer 0 when cells, columns and rows count from 0
---@field numpad? boolean rows count from the bottom, as on a keypad
---@field column_major? boolean cells run down each column in turn
---@field coords? "row,column"|"x,y"|"offset"|"cells" what numbers joined by commas mean

local numbering = {}

---Rules made of custom lines count as one row.
---@param rules tictactoe.Rules
---@return integer width, integer height, integer layers
function numbering.shape(rules)
  return rules.width or rules.cells, rules.height or 1, rules.layers or 1
end

---@param rules tictactoe.Rules
---@param options tictactoe.NotationOptions
---@param index integer a place in the order that the options describe, from 1
---@return integer cell
function numbering.nth(rules, options, index)
  if not (options.numpad or options.column_major) then return index end
  local width, height = numbering.shape(rules)
  local place = (index - 1) % (width * height)
  local column, row = place % width, floor(place / width)
  if options.column_major then
    column, row = floor(place / height), place % height
  end
  if options.numpad then row = height - 1 - row end
  return index - place + row * width + column
end

---@param rules tictactoe.Rules
---@param options tictactoe.NotationOptions
---@param number number a cell's number as it was written
---@return integer? cell nil off the board
function numbering.cell(rules, options, number)
  local index = number + 1 - (options.base or 1)
  if index >= 1 and index <= rules.cells and index % 1 == 0 then
    return numbering.nth(rules, options, floor(index))
  end
  return nil
end

---@param rules tictactoe.Rules
---@param options tictactoe.NotationOptions
---@param first number
---@param second number
---@return integer? cell nil off the board
function numbering.pair(rules, options, first, second)
  local width, height = numbering.shape(rules)
  local column, row = first, second
  if options.coords == "row,column" then
    column, row = second, first
  end
  if options.coords == "offset" then
    column, row = column + floor(width / 2), row + floor(height / 2)
  else
    column, row = column - (options.base or 1), row - (options.base or 1)
  end
  if not (column >= 0 and column < width and row >= 0 and row < height) then return nil end
  if options.numpad then row = height - 1 - row end
  return column % 1 == 0 and row % 1 == 0 and floor(row * width + column + 1) or nil
end

return numbering
