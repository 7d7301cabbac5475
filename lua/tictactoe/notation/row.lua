-- The styles in which one row of a board is written.
local marks = require "tictactoe.notation.marks"
local split = require "tictactoe.notation.split"

---A style gives the symbols of a line, or nil when the line is not a row in that style.
---@alias tictactoe.RowStyle fun(line: string, width: integer): string[]?

local row = {}

local DELIMITERS = ",;\t|"

---@param symbols string[]
---@param width integer
---@return string[]?
local function if_row(symbols, width)
  if #symbols ~= width then return nil end
  for _, symbol in ipairs(symbols) do
    if not marks.is_symbol(symbol) then return nil end
  end
  return symbols
end

---One character a cell, where a space is a cell too.
---@type tictactoe.RowStyle
function row.exact(line, width)
  if #line ~= width or line:find "[^XxOobB%d._ -]" then return nil end
  return split.matches(line, ".")
end

---The trimmed fields of a line, or nil when it has no delimiter.
---@param line string
---@return string[]?
function row.fields(line)
  local delimiter = line:match "[,;|]" or line:match "\t"
  if not delimiter then return nil end
  local fields = split.at(line, delimiter == "\t" and DELIMITERS or ",;|")
  for i, field in ipairs(fields) do
    if #field > 1 then
      fields[i] = split.trim((field:gsub("_", " ")))
    elseif field == " " or field == "\t" then
      fields[i] = ""
    end
  end
  return fields
end

---Cells between bars or commas, with or without a frame.
---@param labelled boolean whether a row's label stood before the first delimiter
---@return tictactoe.RowStyle
function row.delimited(labelled)
  return function(line, width)
    local fields = row.fields(line) or {}
    local spare = #fields - width
    if spare > 0 and fields[#fields] == "" and not (labelled and spare == 1) then
      fields[#fields] = nil
    end
    if #fields == width + 1 and fields[1] == "" then table.remove(fields, 1) end
    return if_row(fields, width)
  end
end

---The symbols of a line whose empty cells are all visible, however many there are.
---@param line string
---@param width integer
---@return string[]
function row.visible(line, width)
  local words = split.matches(line, "[^%s|,;]+")
  if #words == width then return words end
  return split.matches(table.concat(words), ".[\128-\191]*")
end

---Visible cells, with any spaces between them.
---@type tictactoe.RowStyle
function row.spaced(line, width)
  return if_row(row.visible(line, width), width)
end

---Marks at known columns, where a space or the end of the line is an empty cell.
---@param columns integer[]
---@param mark string a pattern for one mark
---@return tictactoe.RowStyle
function row.aligned(columns, mark)
  return function(line, width)
    local symbols, found = {}, 0
    for i, column in ipairs(columns) do
      symbols[i] = line:sub(column, column):match(mark) or ""
      found = found + #symbols[i]
    end
    return found == #line:gsub(" ", "") and if_row(symbols, width) or nil
  end
end

return row
