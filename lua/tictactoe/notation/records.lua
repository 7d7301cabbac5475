-- The lines of a position or opening file that hold data, without titles, headers or comments.
local columns = require "tictactoe.notation.columns"
local notation = require "tictactoe.notation"
local split = require "tictactoe.notation.split"

local records = {}

local MAX_RECORDS, MAX_LINES, MAX_TITLES = 100000, 1000000, 50
local MAX_LINE_BYTES = 65536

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

---@param word string
---@return boolean
local function is_data(word)
  return (word:find "^[+-]?[%d.]+$" or word:find "^[xob_-]$" or word:find "^%a%d[%w:]*$") ~= nil
end

---A title starts with a word, a date, a size or a count, and is not mostly moves or cells.
---So a mistake in the first entry is reported, and not skipped.
---@param line string
---@param rules tictactoe.Rules
---@return boolean
local function is_title(line, rules)
  local words, data = split.matches(line:lower(), "[^%s,;\"'*=()]+"), 0
  for _, word in ipairs(words) do
    if #word >= rules.cells and not word:find "[^xo./_-]" then return false end
    data = data + (is_data(word) and 1 or 0)
  end
  local first = words[1] or ""
  local letters = first:match "^[%a\128-\255]*"
  local is_word = #letters:gsub("[xob]", "") >= 2 and (#letters > 2 or not first:find "%d")
  local is_figure = first:find "^%d+x%d+" or first:find "^%d+×%d+" or first:find "^%d%d%d%d%-"
  local is_count = line:find "^%s*%d+ +%a%a%a" and not rules.gravity
  return 2 * data <= #words and (is_word or is_figure or is_count) and true or false
end

---@param whole string
---@return string data
---@return string comment
local function without_comment(whole)
  local line, comment = whole:match "^([^#\26]*)#?(.*)$"
  local is_spreadsheet_error = comment:find "^%u[%u/0]+[!?]" or comment:find "^N/A"
  if is_spreadsheet_error then return whole, "" end
  return line, comment
end

---@class tictactoe.FileScan
---@field rules tictactoe.Rules
---@field found tictactoe.FileRecord[]
---@field titles integer
---@field headed? boolean a header has been seen, so no more titles can follow
---@field pick? fun(line: string): string

---Whether a line is a title or a header. A header decides how the lines below it are read.
---@param scan tictactoe.FileScan
---@param line string
---@return boolean
local function skip_preamble(scan, line)
  if scan.found[1] or scan.pick or scan.titles == MAX_TITLES then return false end
  if notation.replay(line, scan.rules) then return false end
  scan.titles, scan.pick = scan.titles + 1, columns.picker(line, scan.rules)
  if scan.pick or columns.is_lone_name(line) then
    scan.headed = true
    return true
  end
  return not scan.headed and is_title(line, scan.rules)
end

---@param scan tictactoe.FileScan
---@param line string
---@param number integer
---@return string? problem
local function take(scan, line, number)
  if not line:find "[^%s,;\"'=]" or line:find "^```" or skip_preamble(scan, line) then
    return nil
  end
  if #scan.found == MAX_RECORDS then
    return ("the file has more than %d entries"):format(MAX_RECORDS)
  end
  line = scan.pick and scan.pick(line) or line
  if not line:find "%S" then return "the board or the moves are missing" end
  scan.found[#scan.found + 1] = { line = number, text = line }
  return nil
end

---@param source string
---@param rules tictactoe.Rules
---@return tictactoe.FileRecord[]? found
---@return table<string, any>|string settings the options that comments set, or the problem
---@return integer? line where the problem is
function records.read(source, rules)
  local scan, settings, number = { rules = rules, found = {}, titles = 0 }, {}, 0
  for whole in (split.plain(source) .. "\n"):gmatch "([^\n]*)\n" do
    number = number + 1
    if #whole > MAX_LINE_BYTES then
      return nil, ("the line is longer than %d bytes"):format(MAX_LINE_BYTES), number
    elseif number > MAX_LINES then
      return nil, ("the file has more than %d lines"):format(MAX_LINES), number
    end
    local line, comment = without_comment(whole)
    if comment ~= "" then read_settings(comment, settings) end
    local problem = take(scan, line, number)
    if problem then return nil, problem, number end
  end
  return scan.found, settings
end

return records
