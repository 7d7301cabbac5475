-- Text and data made safe to stand in a page.
local json = require "dkjson"
local text = require "tictactoe.text"

local markup = {}

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;" }

---For an element's content, or an attribute in double quotes.
---@param value any
---@return string
function markup.escape(value)
  return (text.printable(value):gsub('[&<>"]', ENTITIES))
end

---For a script element, which only a "<" could end.
---@param data table
---@return string
function markup.json(data)
  local encoded = json.encode(data) --[[@as string]]
  return (encoded:gsub("<", "\\u003c"))
end

---@generic T
---@param items T[]
---@param render fun(item: T, index: integer): string
---@return string
function markup.each(items, render)
  local parts = {}
  for i, item in ipairs(items) do
    parts[i] = render(item, i)
  end
  return table.concat(parts)
end

return markup
