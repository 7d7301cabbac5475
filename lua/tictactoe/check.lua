-- Checks of arguments and options, with messages that name the argument and its value.
local core = require "tictactoe.core"

local check = {}

---What a value must be.
---@class tictactoe.Kind
---@field wanted string for messages: "a whole number from 1 to 9"
---@field accepts fun(value: any): any

---@alias tictactoe.Schema table<string, tictactoe.Kind>

---A short, printable description of any value.
check.describe = core.describe

---Raises a formatted error that points at the first caller outside the library.
---@param message string
---@param ... any
function check.fail(message, ...)
  local getinfo = debug and debug.getinfo
  local level, caller = 2, getinfo and getinfo(2, "S")
  local root = caller and getinfo(1, "S").source:sub(1, -#"check.lua" - 1)
  while caller and (caller.what == "C" or caller.source:sub(1, #root) == root) do
    level = level + 1
    caller = getinfo(level, "S")
  end
  error(message:format(...), level)
end

---Whatever starts processes is built for Lua 5.4 alone.
---@param what string
function check.not_on_luajit(what)
  if jit then check.fail("%s needs Lua 5.4; LuaJIT runs the rest of the library", what) end
end

---@param wanted string
---@param accepts fun(value: any): any
---@return tictactoe.Kind
function check.kind(wanted, accepts)
  return { wanted = wanted, accepts = accepts }
end

---@param name string
---@param wanted string
---@return tictactoe.Kind
local function of_type(name, wanted)
  return check.kind(wanted, function(value)
    return type(value) == name
  end)
end

local LARGEST = 2 ^ 53 - 1

---@param low number
---@param high? number
---@return string
local function range(low, high)
  return (high and "from %.16g to %.16g" or "from %.16g up"):format(low, high)
end

---@param low number
---@param high? number
---@return tictactoe.Kind
function check.integer(low, high)
  return check.kind("a whole number " .. range(low, high), function(value)
    return type(value) == "number"
      and value % 1 == 0
      and value >= low
      and value <= (high or LARGEST)
  end)
end

---@param low number
---@param high? number
---@return tictactoe.Kind
function check.number(low, high)
  return check.kind("a number " .. range(low, high), function(value)
    return type(value) == "number" and value >= low and value <= (high or math.huge)
  end)
end

---@param ... string
---@return tictactoe.Kind
function check.one_of(...)
  local choices, allowed = { ... }, {}
  for i, choice in ipairs(choices) do
    choices[i], allowed[choice] = '"' .. choice .. '"', true
  end
  local wanted = table.concat(choices, ", "):gsub("(.*), ", "%1 or ")
  return check.kind(wanted, function(value)
    return allowed[value]
  end)
end

check.boolean = of_type("boolean", "true or false")
check.string = of_type("string", "a string")
check.table = of_type("table", "a table")
check.game = check.kind("a game", core.is_game)
check.seed = check.kind("a whole number below 2^53", check.integer(-LARGEST).accepts)

check.anything = check.kind("anything", function()
  return true
end)

check.finite = check.kind("a finite number", function(value)
  return type(value) == "number" and value - value == 0
end)

check.positive = check.kind("a number above 0", function(value)
  return type(value) == "number" and value > 0
end)

check.callable = check.kind("a function", function(value)
  local metatable = getmetatable(value)
  return type(value) == "function"
    or core.is_policy(value)
    or (type(metatable) == "table" and metatable.__call ~= nil)
end)

---@generic T
---@param name string
---@param value T
---@param kind tictactoe.Kind
---@return T
function check.argument(name, value, kind)
  if not kind.accepts(value) then
    check.fail("%s must be %s, got %s", name, kind.wanted, core.describe(value))
  end
  return value
end

---The insertions, deletions, changes and swaps that turn one word into the other.
---@param a string
---@param b string
---@return integer
local function edit_distance(a, b)
  local rows = {}
  for i = 0, #a do
    rows[i] = {}
    for j = 0, #b do
      local best = i + j
      if i > 0 and j > 0 then
        local change = a:byte(i) == b:byte(j) and 0 or 1
        best = math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + change)
        if i > 1 and j > 1 and a:sub(i - 1, i) == b:sub(j - 1, j):reverse() then
          best = math.min(best, rows[i - 2][j - 2] + 1)
        end
      end
      rows[i][j] = best
    end
  end
  return rows[#a][#b]
end

---Says that a name is unknown, and suggests the nearest known one or else lists them.
---@param what string "option", "bot", ...
---@param name any
---@param known table<string, any> keyed by name
---@return string
function check.unknown(what, name, known)
  local names = {}
  for candidate in pairs(known) do
    names[#names + 1] = candidate
  end
  table.sort(names)
  local typed = type(name) == "string" and name:sub(1, 40):lower() or ""
  local nearest, limit = nil, math.max(1, #typed / 3) + 0.5
  for _, candidate in ipairs(names) do
    local distance = edit_distance(typed, candidate:lower())
    if distance < limit and distance < #typed then
      nearest, limit = candidate, distance
    end
  end
  local hint = nearest and ('did you mean "%s"?'):format(nearest)
    or (#names > 0 and "choose from " .. table.concat(names, ", ") or "there are none here")
  return ("unknown %s %s; %s"):format(what, core.describe(name), hint)
end

---Checks a table of options against a schema, and gives it back; nil gives an empty table.
---@param options any
---@param schema tictactoe.Schema
---@return table
function check.options(options, schema)
  if options == nil then return {} end
  for name, value in pairs(check.argument("options", options, check.table)) do
    if not schema[name] then check.fail("%s", check.unknown("option", name, schema)) end
    check.argument(name, value, schema[name])
  end
  return options
end

---A value as typed in a spec or a rules text: a number, a boolean, or else the text itself.
---@param text string
---@return number|boolean|string
function check.typed_value(text)
  if text == "true" or text == "false" then return text == "true" end
  return tonumber(text) or text
end

return check
