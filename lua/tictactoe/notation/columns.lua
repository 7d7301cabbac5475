-- CSV headers: which columns of the lines below hold the board or the moves.
local marks = require "tictactoe.notation.marks"
local split = require "tictactoe.notation.split"

local columns = {}

-- A table of several columns keeps a whole board or game under one of these.
local DATA_NAMES = {}
for name in ("moves board position positions opening openings sequence"):gmatch "%a+" do
  DATA_NAMES[name] = true
end

local CELL_BY_CORNER = { tl = 1, tm = 2, tr = 3, ml = 4, mm = 5, mr = 6, bl = 7, bm = 8, br = 9 }

---The fields of a line, where quotes protect the delimiter.
---@param line string
---@param delimiter string
---@return string[]
local function fields_of(line, delimiter)
  if not line:find('"', 1, true) then return split.at(line, delimiter) end
  local protected = line:gsub('"([^"]*)"', function(quoted)
    return (quoted:gsub(delimiter, "\1"))
  end)
  local fields = split.at(protected, delimiter)
  for i, field in ipairs(fields) do
    fields[i] = field:gsub("\1", delimiter)
  end
  return fields
end

---@param names string[]
---@return integer[]?
local function data_column(names)
  local found, filled = nil, 0
  for i, name in ipairs(names) do
    found, filled = found or DATA_NAMES[name] and i, filled + (name == "" and 0 or 1)
  end
  return found and filled > 1 and { found } or nil
end

---Columns that are named for their cells can stand in any order.
---@param names string[]
---@param rules tictactoe.Rules
---@return integer[]?
local function named_cells(names, rules)
  local chosen, count = {}, 0
  for i, name in ipairs(names) do
    local cell = rules.width and rules:cell(name) or rules.cells == 9 and CELL_BY_CORNER[name]
    if cell and not chosen[cell] then
      chosen[cell], count = i, count + 1
    end
  end
  return count == rules.cells and chosen or nil
end

---The first columns, if they have words or rising numbers above them.
---@param names string[]
---@param cells integer
---@return integer[]?
local function leading_cells(names, cells)
  local chosen, worded, counted = {}, true, cells > 3
  for i = 1, cells do
    if not names[i] then return nil end
    worded = worded and not marks.is_symbol(names[i])
    counted = counted and tonumber(names[i]) == (tonumber(names[1]) or 0) + i - 1
    chosen[i] = i
  end
  return (worded or counted) and chosen or nil
end

---Whether the line is the header of a file with one column.
---@param line string
---@return boolean
function columns.is_lone_name(line)
  return DATA_NAMES[line:lower():match "^%W*(%a+)%W*$"] or false
end

---@param header string
---@param rules tictactoe.Rules
---@return (fun(line: string): string)? pick the data of a line; nil unless this is such a header
function columns.picker(header, rules)
  local delimiter = header:match "[,;\t]"
  if not delimiter then return nil end
  local names = fields_of(header:lower(), delimiter)
  for i, name in ipairs(names) do
    names[i] = split.trim(split.unquote(name))
  end
  local chosen = data_column(names)
    or named_cells(names, rules)
    or leading_cells(names, rules.cells)
  return chosen
    and function(line)
      local fields, picked = fields_of(line, delimiter), {}
      for _, column in ipairs(chosen) do
        picked[#picked + 1] = fields[column]
      end
      return table.concat(picked, ",")
    end
end

return columns
