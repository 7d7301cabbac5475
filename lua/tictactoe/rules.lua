-- Rules from any of their forms. Equal rules are the same object, and have the same text.
local check = require "tictactoe.check"
local core = require "tictactoe.core"

local rules = {}

---@class tictactoe.GridTable
---@field width? integer default 3
---@field height? integer default 3
---@field k? integer marks in a row that complete a line; default 3
---@field layers? integer default 1
---@field gravity? boolean marks fall to the bottom of their column
---@field misere? boolean completing a line loses
---@field exact? boolean a run longer than k counts for nothing
---@field first? tictactoe.Side default "X"

---@class tictactoe.LinesTable
---@field cells integer
---@field lines (integer[]|tictactoe.Set)[]
---@field misere? boolean
---@field first? tictactoe.Side

---@alias tictactoe.RulesLike string|tictactoe.GridTable|tictactoe.LinesTable|tictactoe.Rules

rules.NAMED = {
  tictactoe = "3,3,3",
  misere = "3,3,3,misere",
  connect4 = "7,6,4,gravity",
  qubic = "4,4,4,layers=4",
  gomoku = "15,15,5",
  ["gomoku-exact"] = "15,15,5,exact",
}

local NAME_OF = {}
for name, text in pairs(rules.NAMED) do
  NAME_OF[text] = name
end

local LONGEST_TEXT = 4 * 1024 * 1024
local SIZE, SIDE, FLAG = check.integer(1, core.MAX_CELLS), check.one_of("X", "O"), check.boolean
local GRID_FLAGS = { layers = SIZE, gravity = FLAG, misere = FLAG, exact = FLAG, first = SIDE }
local GRID = { width = SIZE, height = SIZE, k = SIZE }
for name, kind in pairs(GRID_FLAGS) do
  GRID[name] = kind
end
local CUSTOM = { cells = SIZE, lines = check.table, misere = FLAG, first = SIDE }

---@param text string "1-2-3/1-4-5"
---@return table[]
local function read_lines(text)
  local lines = {}
  for line in text:gmatch "[^/]+" do
    local cells = {}
    for cell in line:gmatch "[^-]+" do
      cells[#cells + 1] = check.typed_value(cell)
    end
    lines[#lines + 1] = cells
    if #lines > core.MAX_LINES then break end
  end
  return lines
end

---@param text string
---@return table description
local function read_text(text)
  if #text > LONGEST_TEXT then check.fail("rules take at most %d bytes of text", LONGEST_TEXT) end
  local lower = ("," .. text:lower() .. ","):gsub("%s+", " "):gsub(" ?([,=]) ?", "%1"):sub(2, -2)
  local name, more = lower:match "^([^,]*)(.*)"
  ---@type table, tictactoe.Schema, string
  local description, schema, flags = {}, CUSTOM, lower
  if not lower:find "^cells=" then
    local spelt_out = (rules.NAMED[name] or name) .. more
    local width, height, k, rest = spelt_out:match "^(%d+),(%d+),(%d+)(.*)"
    if name:find "^%a" and not width then
      check.fail("%s", check.unknown("rules", name, rules.NAMED))
    elseif not width or rest:find "^[^,]" then
      check.fail('rules must be a name or "width,height,k", got %s', check.describe(text))
    end
    description.width, description.height = tonumber(width), tonumber(height)
    description.k = tonumber(k)
    schema, flags = GRID_FLAGS, rest
  end
  for flag in flags:gmatch "[^,]+" do
    local key, value = flag:match "^([^=]*)=(.*)"
    key, value = key or flag, value or "true"
    if not schema[key] then check.fail("%s", check.unknown("rule", key, schema)) end
    description[key] = key == "lines" and read_lines(value)
      or key == "first" and value:upper()
      or check.typed_value(value)
  end
  return description
end

---@param lines table
---@param cells integer
---@return string
local function write_lines(lines, cells)
  local CELL, texts, total = check.integer(1, cells), {}, 0
  if #lines > core.MAX_LINES then check.fail("rules have at most %d lines", core.MAX_LINES) end
  for key in pairs(lines) do
    check.argument("each key of lines", key, check.integer(1, #lines))
  end
  for i = 1, #lines do
    local line = core.is_set(lines[i]) and lines[i]:cells() or lines[i]
    for _, cell in pairs(check.argument("line " .. i, line, check.table)) do
      if not CELL.accepts(cell) then check.argument("each cell of line " .. i, cell, CELL) end
    end
    local set = core.set(line)
    if #set < #line then check.fail("line %d lists a cell twice", i) end
    total = total + #set
    if total > core.MAX_LINE_CELLS then break end -- the core refuses these
    texts[i] = table.concat(set:cells(), "-")
  end
  return table.concat(texts, "/")
end

---The one text for these rules; also checks them.
---@param description table
---@return string
local function write_text(description)
  local words
  if description.cells ~= nil or description.lines ~= nil then
    check.options(description, CUSTOM)
    local cells = check.argument("cells", description.cells, SIZE)
    local lines = check.argument("lines", description.lines, check.table)
    words = { ("cells=%d,lines=%s"):format(cells, write_lines(lines, cells)) }
  else
    local grid = check.options(description, GRID)
    words = { ("%d,%d,%d"):format(grid.width or 3, grid.height or 3, grid.k or 3) }
    if (grid.layers or 1) > 1 then words[2] = ("layers=%d"):format(grid.layers) end
  end
  for _, flag in ipairs { "gravity", "misere", "exact" } do
    if description[flag] then words[#words + 1] = flag end
  end
  if description.first == "O" then words[#words + 1] = "first=O" end
  local text = table.concat(words, ",")
  return NAME_OF[text] or text
end

---By text, as written or as typed.
---@type table<string, tictactoe.Rules>
local known = setmetatable({}, { __mode = "v" })

-- Holding the last rules saves building them again between one game and the next.
local latest -- luacheck: ignore 231

---@param description table
---@return tictactoe.Rules
local function build(description)
  local text = write_text(description)
  local built = known[text] or core.rules(description, text)
  known[text], latest = built, built
  return built
end

---@param form? tictactoe.RulesLike
---@return tictactoe.Rules
function rules.resolve(form)
  if form == nil then form = "tictactoe" end
  local found = known[form]
  if found then return found end
  if core.is_rules(form) then
    return form --[[@as tictactoe.Rules]]
  end
  if type(form) == "table" then return build(form) end
  if type(form) ~= "string" then
    check.fail("rules must be a name, a text or a table, got %s", check.describe(form))
  end
  found = build(read_text(form --[[@as string]]))
  known[form] = found
  return found
end

return rules
