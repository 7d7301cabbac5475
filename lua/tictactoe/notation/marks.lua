-- From one symbol a cell to the cells that each side holds.
local numbering = require "tictactoe.notation.numbering"
local text = require "tictactoe.text"

local marks = {}

---@type table<any, string>
local MEANING = { X = "X", x = "X", O = "O", o = "O", [false] = "empty" }
for _, symbol in ipairs { ".", "-", "_", " ", "", "b", "B" } do
  MEANING[symbol] = "empty"
end

local NUMERIC_MEANING = { [0] = "empty", [1] = "X", [2] = "O", [-1] = "O" }

-- Tried in turn to explain a number that is not its cell's own.
local NUMBERINGS = {
  { options = { base = 0 }, advice = "; if cells count from 0, set the option base=0" },
  { options = { numpad = true }, advice = "; for keypad order, set the option numpad=true" },
}

---@param symbol any
---@return number?
local function number_in(symbol)
  if type(symbol) == "string" then return symbol:find "^%-?%d+$" and tonumber(symbol) or nil end
  return type(symbol) == "number" and symbol or nil
end

---Whether a symbol could stand for a cell in some board.
---@param symbol string
---@return boolean
function marks.is_symbol(symbol)
  return MEANING[symbol] ~= nil or number_in(symbol) ~= nil
end

---@param symbol string
---@return string
function marks.unknown(symbol)
  return text.quote(symbol) .. ' is not a mark or an empty cell: use "X", "O" and "."'
end

---@param rules tictactoe.Rules
---@param cell integer
---@param number number
---@return string
local function misplaced(rules, cell, number)
  local message = ("cell %d holds %s, which is neither a mark nor its own number"):format(
    cell,
    text.quote(number)
  )
  for _, candidate in ipairs(NUMBERINGS) do
    if numbering.cell(rules, candidate.options, number) == cell then
      return message .. candidate.advice
    end
  end
  return message
end

---@class tictactoe.Numeral
---@field cell integer
---@field number number
---@field is_digit boolean written as text, where a zero can be a mistyped O

---Numbers are the marks themselves on a board with no letters; otherwise they are empty cells.
---@param numerals tictactoe.Numeral[]
---@param held table<string, integer[]> the cells of each side, added to here
---@param rules tictactoe.Rules
---@param options tictactoe.NotationOptions
---@return string? problem
local function place_numerals(numerals, held, rules, options)
  local are_marks = #held.X + #held.O == 0
  for _, numeral in ipairs(numerals) do
    are_marks = are_marks and NUMERIC_MEANING[numeral.number] ~= nil
  end
  for _, numeral in ipairs(numerals) do
    local cell, number = numeral.cell, numeral.number
    local meaning = "empty"
    if are_marks then
      meaning = NUMERIC_MEANING[number]
      if numeral.is_digit and #numerals < rules.cells then meaning = "O" end -- "." is the empty one
    elseif numbering.cell(rules, options, number) ~= cell then
      if number ~= 0 then return misplaced(rules, cell, number) end
      meaning = numeral.is_digit and "O" or "empty"
    end
    if held[meaning] then table.insert(held[meaning], cell) end
  end
  return nil
end

---@param symbols any[] one for each cell, in the order of `layout`; nil is an empty cell
---@param layout tictactoe.NotationOptions
---@param rules tictactoe.Rules
---@param options tictactoe.NotationOptions
---@return table<string, integer[]>? held the cells of "X" and of "O"
---@return string? problem
function marks.read(symbols, layout, rules, options)
  local held, numerals = { X = {}, O = {} }, {}
  for index = 1, rules.cells do
    local symbol = symbols[index] or false
    local meaning = MEANING[symbol]
    if meaning ~= "empty" then
      local cell = numbering.nth(rules, layout, index)
      if meaning then
        local cells = held[meaning]
        cells[#cells + 1] = cell
      elseif number_in(symbol) then
        numerals[#numerals + 1] =
          { cell = cell, number = number_in(symbol), is_digit = symbol == "0" }
      else
        return nil, marks.unknown(symbol)
      end
    end
  end
  local problem = numerals[1] and place_numerals(numerals, held, rules, options)
  if problem then return nil, problem end
  return held
end

return marks
