-- Messages between a tournament and its workers: plain Lua values, each after its length.
local wire = {}

local LENGTH = "<I4"
local FORMATS = { s = "<s4", i = "<j", f = "<n" }

---Game numbers and moves are most of what is sent, and go in one piece.
---@param list table
---@return boolean
local function is_integer_list(list)
  return math.type(list[1]) == "integer"
end

---@param value any
---@param parts string[]
local function put(value, parts)
  local kind = math.type(value) or type(value)
  if kind == "table" and is_integer_list(value) then
    parts[#parts + 1] = "[" .. string.pack("<j" .. ("j"):rep(#value), #value, table.unpack(value))
  elseif kind == "table" then
    parts[#parts + 1] = "{"
    for key, item in pairs(value) do
      put(key, parts)
      put(item, parts)
    end
    parts[#parts + 1] = "}"
  elseif kind == "boolean" then
    parts[#parts + 1] = value and "+" or "-"
  else
    local tag = kind:sub(1, 1)
    parts[#parts + 1] = tag .. string.pack(FORMATS[tag], value)
  end
end

---@param bytes string
---@param at integer
---@return any value nil at the end of a table
---@return integer next
local function take(bytes, at)
  local tag = bytes:sub(at, at)
  if FORMATS[tag] then return string.unpack(FORMATS[tag], bytes, at + 1) end
  if tag == "}" then return nil, at + 1 end
  if tag == "[" then
    local count, start = string.unpack("<j", bytes, at + 1)
    local list = { string.unpack("<" .. ("j"):rep(count), bytes, start) }
    return list, table.remove(list)
  end
  if tag ~= "{" then return tag == "+", at + 1 end
  local fields = {}
  local key
  key, at = take(bytes, at + 1)
  while key ~= nil do
    fields[key], at = take(bytes, at)
    key, at = take(bytes, at)
  end
  return fields, at
end

---@param message table of tables, strings, numbers and booleans; an array is of one type
---@return string
function wire.encode(message)
  local parts = {}
  put(message, parts)
  return string.pack("<s4", table.concat(parts))
end

---@param stream { read: fun(self: any, count: integer): string? }
---@return table? # nil at the end of the stream
function wire.read(stream)
  local prefix = stream:read(LENGTH:packsize())
  if not prefix or #prefix < LENGTH:packsize() then return nil end
  local length = LENGTH:unpack(prefix)
  local bytes = stream:read(length)
  return bytes and #bytes == length and (take(bytes, 1)) or nil
end

return wire
