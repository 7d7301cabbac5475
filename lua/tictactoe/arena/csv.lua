-- CSV that a spreadsheet reads as it was meant.
local text = require "tictactoe.text"

local csv = {}

---@param value string|number
---@return string
local function field(value)
  if type(value) == "number" then return tostring(value) end
  -- A spreadsheet would run text that starts like a formula.
  local shown = text.printable(value):gsub("^%s*[=+%-@]", "'%0")
  return shown:find '[",;]' and '"' .. shown:gsub('"', '""') .. '"' or shown
end

---@param values (string|number)[]
---@return string # one line, without its end
function csv.row(values)
  local fields = {}
  for i, value in ipairs(values) do
    fields[i] = field(value)
  end
  return table.concat(fields, ",")
end

return csv
