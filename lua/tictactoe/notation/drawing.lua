-- Finds the rows of a board among the lines of a drawing: headers, labels, rules and all.
local marks = require "tictactoe.notation.marks"
local row = require "tictactoe.notation.row"
local split = require "tictactoe.notation.split"

local drawing = {}

local AMBIGUOUS = "the board can be read in two ways, "
  .. 'as it is unclear which blanks or dashes are empty cells: write those as "."'

local LAYER_TITLE = "^%s*[Ll]ayer"

---@class tictactoe.Frame
---@field width integer cells in a line
---@field rows integer lines of cells
---@field period integer rows before the labels start again
---@field panels integer layers side by side

---@param line string
---@return boolean
local function is_decoration(line)
  return not line:find "[^%s|,;:+=_-]"
end

---Dashes that each stand alone are cells.
---@param decoration string
---@return boolean
local function is_rule(decoration)
  return (decoration:find "[+=_-]%S" or decoration:find "%S[+=_-]") ~= nil
end

---@class tictactoe.Candidate
---@field symbols string[]
---@field optional boolean it can be an empty row or mere decoration
---@field band integer how many rules stand above it
---@field is_rule boolean

---@param lines string[]
---@param style tictactoe.RowStyle
---@param width integer
---@return tictactoe.Candidate[]? candidates nil when a line is neither a row nor decoration
---@return integer required how many of them must be rows
local function find_candidates(lines, style, width)
  local candidates, required, band = {}, 0, 0
  for _, line in ipairs(lines) do
    local symbols, optional = style(line, width), is_decoration(line)
    if not (symbols or optional) then return nil, 0 end
    local rule = optional and is_rule(line)
    if symbols then
      candidates[#candidates + 1] =
        { symbols = symbols, optional = optional, band = band, is_rule = rule }
    end
    required = required + (optional and 0 or 1)
    band = band + (rule and 1 or 0)
  end
  return candidates, required
end

---@param candidates tictactoe.Candidate[]
---@param skip integer optional rows to pass over first
---@param take integer optional rows to keep after those
---@return string[]
local function join(candidates, skip, take)
  local symbols, count, seen = {}, 0, 0
  for _, candidate in ipairs(candidates) do
    seen = seen + (candidate.optional and 1 or 0)
    if not candidate.optional or (seen > skip and seen <= skip + take) then
      for _, symbol in ipairs(candidate.symbols) do
        count = count + 1
        symbols[count] = candidate.optional and "" or symbol
      end
    end
  end
  return symbols
end

---One row from between each two rules, for grids that pad their rows with blank ones.
---@param candidates tictactoe.Candidate[]
---@return tictactoe.Candidate[]
local function one_for_each_band(candidates)
  local chosen = {}
  for _, candidate in ipairs(candidates) do
    local last = chosen[#chosen]
    if not candidate.is_rule then
      if not last or last.band ~= candidate.band then
        chosen[#chosen + 1] = candidate
      elseif last.optional then
        chosen[#chosen] = candidate
      elseif not candidate.optional then
        return {}
      end
    end
  end
  return chosen
end

---@param a string[]
---@param b string[]
---@return boolean
local function same_marks(a, b)
  for i, symbol in ipairs(a) do
    if symbol ~= b[i] and (symbol .. b[i]):find "[^._ -]" then return false end
  end
  return true
end

---@param lines string[]
---@param style tictactoe.RowStyle
---@param frame tictactoe.Frame
---@return string[][] readings none, or those that could differ
local function read_in_style(lines, style, frame)
  local candidates, required = find_candidates(lines, style, frame.width)
  if not candidates or required > frame.rows or #candidates < frame.rows then return {} end
  local missing, spare = frame.rows - required, #candidates - frame.rows
  if missing == 0 or spare == 0 then return { join(candidates, 0, missing) } end
  local banded = one_for_each_band(candidates)
  if #banded == frame.rows then return { join(banded, 0, missing) } end
  -- Any other choice of empty rows lies between the earliest and the latest.
  return { join(candidates, 0, missing), join(candidates, spare, missing) }
end

---@param word string
---@return integer? ordinal of a number, or of a letter from 1
local function ordinal(word)
  return tonumber(word:match "^%d%d?%d?%d?$" or "")
    or (word:find "^%a$" and word:lower():byte() - 96)
end

---Whether a line counts the columns: "a b c", "1 2 3" or "0 1 2".
---@param line string
---@param frame tictactoe.Frame
---@return boolean
local function is_header(line, frame)
  if line:find "^[%s|]*[Aa]" then
    return not (line:find "[^%a%s|,;]" or line:find "^[%s|]*%a[%s|]*[XxOo]")
  end
  local words = row.visible(line, frame.width)
  local first = #words == frame.width and tonumber(words[1]:match "^[01]$" or "")
  for i, word in ipairs(words) do
    if not first or ordinal(word) ~= first + (i - 1) % (frame.width / frame.panels) then
      return false
    end
  end
  return #words > 0
end

---The header can stand above the rows, below them, or both.
---@param lines string[]
---@param frame tictactoe.Frame
---@return string[] body
---@return string? header
local function without_header(lines, frame)
  local body, first, last = {}, nil, nil
  for _, line in ipairs(lines) do
    if not (is_decoration(line) or line:find(LAYER_TITLE)) then
      first, last = first or line, line
    end
  end
  local header = first
    and last
    and (is_header(first, frame) and first or is_header(last, frame) and last)
  for _, line in ipairs(lines) do
    if line ~= header and not line:find(LAYER_TITLE) then body[#body + 1] = line end
  end
  return body, header or nil
end

---For a drawing with bars down its two sides and none between its cells.
---@param lines string[]
---@param width integer
---@return string[]
local function without_sides(lines, width)
  local body = {}
  for i, line in ipairs(lines) do
    local inside = line:match "^%s*|([^|]*)|%s*$" or line
    body[i] = #inside == 2 * width + 1 and inside:match "^ (.*) $" or inside
  end
  return body
end

---The lines with their labels blanked out, if every row has one and they count up or down.
---@param lines string[]
---@param frame tictactoe.Frame
---@return string[]?
local function without_labels(lines, frame)
  local body, count, first, step = {}, 0, nil, nil
  for i, line in ipairs(lines) do
    body[i] = line
    if not is_decoration(line) then
      local before, label, rest = line:match "^([%s|]*)(%w+)(.*)$"
      local number = label and ordinal(label)
      if not number then return nil end
      first = first or number
      local place = count % frame.period
      step = step or (place == 1 and (number > first and 1 or -1) or nil)
      if number ~= first + place * (step or 0) then return nil end
      local blank = (" "):rep(#label)
      local unrepeated = rest:gsub("%f[%w]" .. label .. "%f[%W]", blank)
      local repeats = label:find "%d" and not unrepeated:find "%d"
      body[i] = (" "):rep(#before) .. blank .. (repeats and unrepeated or rest):gsub("^[:)]", " ")
      count = count + 1
    end
  end
  return count == frame.rows and body or nil
end

---@param width integer
---@param stride integer
---@return integer[]
local function columns_every(width, stride)
  local columns = {}
  for i = 1, width do
    columns[i] = 1 + (i - 1) * stride
  end
  return columns
end

---@class tictactoe.Drawing
---@field lines string[]
---@field header? string
---@field labelled? boolean
---@field mark? string pattern for a mark, if blanks alone can show the empty cells

---Styles from the surest to the loosest. Those in one group are equally likely.
---@param sheet tictactoe.Drawing
---@param width integer
---@return tictactoe.RowStyle[][]
local function style_groups(sheet, width)
  local groups = { { row.exact }, { row.delimited(sheet.labelled or false) }, { row.spaced } }
  if sheet.labelled then table.remove(groups, 1) end
  if sheet.mark and sheet.header then
    table.insert(groups, 1, { row.aligned(split.matches(sheet.header, "()%w+"), sheet.mark) })
  elseif sheet.mark and not sheet.labelled then
    groups[#groups + 1] = {
      row.aligned(columns_every(width, 1), sheet.mark),
      row.aligned(columns_every(width, 2), sheet.mark),
    }
  end
  return groups
end

---@param sheet tictactoe.Drawing
---@param frame tictactoe.Frame
---@return string[]? symbols
---@return boolean? ambiguous
local function read_sheet(sheet, frame)
  for _, group in ipairs(style_groups(sheet, frame.width)) do
    local found
    for _, style in ipairs(group) do
      for _, reading in ipairs(read_in_style(sheet.lines, style, frame)) do
        if found and not same_marks(found, reading) then return nil, true end
        found = reading
      end
    end
    if found then return found end
  end
  return nil
end

---@param lines string[]
---@param frame tictactoe.Frame
---@return string
local function diagnose(lines, frame)
  local count = 0
  for _, line in ipairs(lines) do
    local symbols = row.exact(line, frame.width)
      or row.fields(line)
      or row.visible(line, frame.width)
    if not is_decoration(line) then
      count = count + 1
      for _, symbol in ipairs(symbols) do
        if not marks.is_symbol(symbol) then return marks.unknown(symbol) end
      end
      if #symbols ~= frame.width then
        return ("row %d should have %d cells, not %d"):format(count, frame.width, #symbols)
      end
    elseif #symbols == frame.width then
      count = count + 1
    end
  end
  return ("the board should have %d rows, not %d"):format(frame.rows, count)
end

---@param lines string[]
---@param frame tictactoe.Frame
---@param trimmed boolean whether an editor may have cut the blanks off the ends of lines
---@return string[]? symbols line after line
---@return string? problem
function drawing.read(lines, frame, trimmed)
  local body, header = without_header(lines, frame)
  local unlabelled = without_labels(body, frame)
  local mark = table.concat(body):find "[Xx]" and "[XxOo0]" or "[XxOo]"
  local blank_mark = trimmed and mark or nil
  ---@type tictactoe.Drawing[]
  local sheets = { { lines = body, header = header, mark = blank_mark } }
  if unlabelled then
    table.insert(sheets, 1, { lines = unlabelled, header = header, labelled = true, mark = mark })
  end
  if header then
    sheets[#sheets + 1] = { lines = lines } -- "1 2 3" can be a row of empty cells
  end
  if table.concat(body):find("|", 1, true) then
    sheets[#sheets + 1] = { lines = without_sides(body, frame.width), mark = mark }
  end
  local ambiguous = false
  for _, sheet in ipairs(sheets) do
    local symbols, two_readings = read_sheet(sheet, frame)
    if symbols then return symbols end
    ambiguous = ambiguous or two_readings or false
  end
  return nil, ambiguous and AMBIGUOUS or diagnose(unlabelled or body, frame)
end

return drawing
