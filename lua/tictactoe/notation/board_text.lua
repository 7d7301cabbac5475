-- A board written as text, read into one symbol a cell.
local columns = require "tictactoe.notation.columns"
local drawing = require "tictactoe.notation.drawing"
local marks = require "tictactoe.notation.marks"
local numbering = require "tictactoe.notation.numbering"
local row = require "tictactoe.notation.row"
local split = require "tictactoe.notation.split"

local board_text = {}

local LINES_A_ROW = 8 -- more than any drawing spends on rules and padding
local WRAPPING = "[%[%]{}\"']"

---The rows at the board's exact size, before anything is taken for decoration.
---@param lines string[]
---@param width integer
---@param rows integer
---@return string[]?
local function read_exact(lines, width, rows)
  if #lines ~= rows then return nil end
  for _, line in ipairs(lines) do
    if #line ~= width then return nil end
  end
  return row.exact(table.concat(lines), width * rows)
end

---The cells of a CSV row. What follows them is a label, unless it looks like more cells.
---@param fields string[]
---@param cells integer
---@return string[]
local function without_label(fields, cells)
  local numbers = 0
  for i = cells + 1, #fields do
    local field = fields[i]
    numbers = numbers + (tonumber(field) and 1 or 0)
    if numbers > 1 or (field ~= "" and marks.is_symbol(field) and not tonumber(field)) then
      return fields
    end
  end
  for i = #fields, cells + 1, -1 do
    fields[i] = nil
  end
  return fields
end

---@param line string
---@param cells integer
---@param width integer
---@return string[]? symbols
---@return string? problem
local function read_flat(line, cells, width)
  local symbols = row.fields(line)
  if symbols and #symbols >= cells then
    symbols = line:find("|", 1, true) and row.delimited(false)(line, cells)
      or without_label(symbols, cells)
  elseif symbols and #symbols * width == cells then
    symbols = read_exact(split.at(line, ",;|\t"), width, #symbols)
      or read_exact(symbols, width, #symbols)
      or symbols
  elseif not symbols then
    symbols = row.visible(line, cells)
  end
  for _, symbol in ipairs(symbols) do
    if not marks.is_symbol(symbol) then return nil, marks.unknown(symbol) end
  end
  if #symbols ~= cells then
    return nil, ("the board should have %d cells, not %d"):format(cells, #symbols)
  end
  return symbols
end

---@param lines string[]
---@param rules tictactoe.Rules
---@return string? line the only one that holds cells
local function only_line(lines, rules)
  local filled = {}
  for _, line in ipairs(lines) do
    filled[#filled + 1] = line:find "%S" and line or nil
  end
  local pick = #filled == 2 and columns.picker(filled[1], rules)
  if pick then return pick(filled[2]) end
  return #filled <= 1 and (filled[1] or "") or nil
end

---Reorders symbols read across layers that stand side by side into layer after layer.
---@param symbols string[]
---@param width integer
---@param height integer
---@param layers integer
---@return string[]
local function stack(symbols, width, height, layers)
  local stacked = {}
  for layer = 0, layers - 1 do
    for line = 0, height - 1 do
      for column = 1, width do
        stacked[#stacked + 1] = symbols[(line * layers + layer) * width + column]
      end
    end
  end
  return stacked
end

---@param lines string[]
---@param width integer
---@param height integer
---@param layers integer
---@param trimmed boolean
---@return string[]? symbols
---@return string? problem
local function read_drawn(lines, width, height, layers, trimmed)
  if layers > 1 then
    local frame = { width = width * layers, rows = height, period = height, panels = layers }
    local across = drawing.read(lines, frame, false)
    if across then return stack(across, width, height, layers) end
  end
  local frame = { width = width, rows = height * layers, period = height, panels = 1 }
  return drawing.read(lines, frame, trimmed)
end

---@param source string
---@param rules tictactoe.Rules
---@param options tictactoe.NotationOptions
---@return string[]? symbols
---@return tictactoe.NotationOptions|string layout the order they are in, or the problem
function board_text.read(source, rules, options)
  local cells, width, height, layers = rules.cells, numbering.shape(rules)
  if options.column_major then
    width, height = height, width
  end
  -- A picture has its top row first, however its cells are numbered.
  local drawn = options.numpad and { column_major = options.column_major } or options

  source = split.unquote(split.plain(source))
  if source:sub(-1) == "\n" then source = source:sub(1, -2) end
  local symbols = row.exact(source, cells)
  if symbols then return symbols, options end
  local lines = split.at(source, "\n/")
  symbols = read_exact(lines, width, height * layers)
  if symbols then return symbols, drawn end
  if #lines > LINES_A_ROW * (height * layers + 1) + (rules.width and 0 or cells) then
    return nil, ("the board should have %d rows, not %d"):format(height * layers, #lines)
  end

  if source:find(WRAPPING) then lines = split.at(source:gsub(WRAPPING, ""), "\n/") end
  local line = only_line(lines, rules)
  local problem
  if line then
    symbols, problem = read_flat(line, cells, width)
    if symbols or #lines < height then return symbols, problem or options end
  end
  symbols, problem = read_drawn(lines, width, height, layers, not source:find("/", 1, true))
  if not symbols and not rules.width then
    symbols, problem = read_flat(table.concat(lines, " "), cells, width)
  end
  return symbols, problem or drawn
end

return board_text
