-- The lines of a position or opening file that hold data, without titles, headers or comments.
local board_text = require "tictactoe.notation.board_text"
local split = require "tictactoe.notation.split"

local records = {}

local MAX_RECORDS = 100000
local MAX_LINE_BYTES = 65536

-- A table of several columns keeps its data under one of these.
local DATA_COLUMNS = {}
for name in ("moves board position positions opening openings sequence"):gmatch "%a+" do
  DATA_COLUMNS[name] = true
end

local SETTINGS = { base = true, numpad = true, column_major = true, coords = true }
local SETTING_VALUES = { ["0"] = 0, ["1"] = 1, ["true"] = true, ["false"] = false }

---@class tictactoe.FileRecord
---@field line integer
---@field text string

---@param comment string
---@param settings table<string, any> receives any `name=value` that is a notation option
local function read_settings(comment, settings)
  for word in comment:gmatch "%S+" do
    local name, value = word:match "^([%a_]+)=(.+)$"
    if not SETTINGS[name] then return end
    value = value:match "^.*[^,;]" or value
    local known = SETTING_VALUES[value]
    settings[name] = known == nil and value or known
  end
end

---The fields of a CSV line, where quotes protect the delimiter.
---@param line string
---@param delimiter string
---@return string[]
local function csv_fields(line, delimiter)
  local protected = line:gsub('"([^"]*)"', function(quoted)
    return (quoted:gsub(delimiter, "\1"))
  end)
  local fields = split.at(protected, delimiter)
  for i, field in ipairs(fields) do
    fields[i] = field:gsub("\1", delimiter)
  end
  return fields
end

---@param header string
---@return (fun(line: string): string)? pick the data of a line under this header
local function column_picker(header)
  local delimiter = header:match "[,;\t]"
  if not delimiter then return nil end
  local names, columns = csv_fields(header, delimiter), 0
  for _, name in ipairs(names) do
    columns = columns + (name:find "%S" and 1 or 0)
  end
  for i, name in ipairs(columns > 1 and names or {}) do
    if DATA_COLUMNS[split.trim(name):lower()] then
      return function(line)
        return csv_fields(line, delimiter)[i] or ""
      end
    end
  end
  return nil
end

---A title starts with a word, or with a number too large to be a move and then a word.
---A first line that starts like data is never skipped, so a mistake in it is reported.
---@param line string
---@param rules tictactoe.Rules
---@return boolean
local function is_title(line, rules)
  local first, rest = line:lower():match "^[%s,;\"'*=(%[]*([^%s,;\"']*)(.*)$"
  local letters = first:match "^[%a\128-\255]*"
  if #letters:gsub("[xob]", "") >= 2 and (#letters > 2 or not first:find "%d") then return true end
  local is_size = first:find "^%d+x%d+" or first:find "^%d+×%d+" or first:find "^%d%d%d%d%-"
  local is_heading = is_size or first:find "^%d+$" and rest:find "^ +%a%a%a" and not rules.gravity
  return is_heading and true or board_text.is_csv_header(line, rules.cells)
end

---@param source string
---@param rules tictactoe.Rules
---@return tictactoe.FileRecord[]? found
---@return table<string, any>|string settings the options that comments set, or the problem
---@return integer? line where the problem is
function records.read(source, rules)
  local found, settings, number, pick = {}, {}, 0, nil
  for whole in (split.plain(source) .. "\n"):gmatch "([^\n]*)\n" do
    number = number + 1
    if #whole > MAX_LINE_BYTES then
      return nil, ("the line is longer than %d bytes"):format(MAX_LINE_BYTES), number
    end
    local line, comment = whole:match "^([^#\26]*)#?(.*)$"
    if comment ~= "" then read_settings(comment, settings) end
    if line:find "[^%s,;\"'=]" then
      if #found == MAX_RECORDS then
        return nil, ("the file has more than %d entries"):format(MAX_RECORDS), number
      elseif #found == 0 and is_title(line, rules) then
        pick = column_picker(line) or pick
      else
        found[#found + 1] = { line = number, text = pick and pick(line) or line }
      end
    end
  end
  return found, settings
end

return records
