-- Users' text (names, messages, file contents) made safe to show.
local text = {}

local QUOTE_BYTES = 40

local CONTROL = "[^\32-\126\128-\255]"
local MULTIBYTE = "[\128-\255][\128-\191]*"
local NAMED_ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }

-- By sequence length: what the first byte holds besides its bits, and the least code allowed.
local LEAD_OFFSET = { [2] = 0xC0, [3] = 0xE0, [4] = 0xF0 }
local LEAST_CODE = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 }

-- Controls, line separators and direction overrides, which would rearrange the text around them.
local UNSAFE = { { 0x80, 0x9F }, { 0x2028, 0x202E }, { 0x2066, 0x2069 } }
local SURROGATES = { { 0xD800, 0xDFFF } }
local ZERO_WIDTH = { { 0x300, 0x36F }, { 0x200B, 0x200F }, { 0xFE00, 0xFE0F }, { 0xFEFF, 0xFEFF } }
local DOUBLE_WIDTH = {
  { 0x1100, 0x115F },
  { 0x2E80, 0xA4CF },
  { 0xAC00, 0xD7A3 },
  { 0xF900, 0xFAFF },
  { 0xFF00, 0xFF60 },
  { 0x1F300, 0x1FAFF },
  { 0x20000, 0x3FFFD },
}

---@param code integer
---@param ranges integer[][]
---@return boolean
local function within(code, ranges)
  for _, range in ipairs(ranges) do
    if code >= range[1] and code <= range[2] then return true end
  end
  return false
end

---LuaJIT has no `utf8` library.
---@param sequence string a byte above 127 and the continuation bytes after it
---@return integer? code nil unless the sequence is one valid character
local function decode(sequence)
  local length = #sequence
  if not LEAD_OFFSET[length] then return nil end
  local code = sequence:byte(1) - LEAD_OFFSET[length]
  if code < 0 or code >= 2 ^ (7 - length) then return nil end
  for i = 2, length do
    code = code * 64 + sequence:byte(i) - 128
  end
  local valid = code >= LEAST_CODE[length] and code <= 0x10FFFF and not within(code, SURROGATES)
  return valid and code or nil
end

---@param byte string
---@return string
local function escape_byte(byte)
  return NAMED_ESCAPES[byte] or ("\\x%02x"):format(byte:byte())
end

---@param sequence string
---@return string? escaped nil keeps the sequence
local function escape_sequence(sequence)
  local code = decode(sequence)
  if not code then return (sequence:gsub(".", escape_byte)) end
  return within(code, UNSAFE) and ("\\u{%x}"):format(code) or nil
end

---One line of valid UTF-8 that cannot move the cursor or restyle a terminal.
---@param value any
---@return string
function text.printable(value)
  return (tostring(value):gsub(CONTROL, escape_byte):gsub(MULTIBYTE, escape_sequence))
end

---Like `printable`, but keeps line ends and tabs.
---@param value any
---@return string
function text.lines(value)
  return (tostring(value):gsub("\r\n", "\n"):gsub("[^\n\t]+", text.printable))
end

---The terminal columns that a printable string takes.
---@param printable string
---@return integer
function text.width(printable)
  local ascii = printable:gsub(MULTIBYTE, function(sequence)
    local code = decode(sequence) or 0
    return within(code, ZERO_WIDTH) and "" or within(code, DOUBLE_WIDTH) and "--" or "-"
  end)
  return #ascii
end

---The start of a string, cut between characters, with "..." where it was cut.
---@param whole string
---@param bytes integer
---@return string
function text.shorten(whole, bytes)
  if #whole <= bytes then return whole end
  while bytes > 0 and whole:find("^[\128-\191]", bytes + 1) do
    bytes = bytes - 1
  end
  return whole:sub(1, bytes) .. "..."
end

---A raised error without the file and line that Lua put before it.
---@param raised any
---@return string
function text.without_place(raised)
  return text.printable((tostring(raised):gsub("^.-:%d+: ", "")))
end

---A value as a message shows it: short, printable, and in quotes if it is a string.
---@param value any
---@return string
function text.quote(value)
  local shown = text.printable(text.shorten(tostring(value), QUOTE_BYTES))
  return type(value) == "string" and '"' .. shown .. '"' or shown
end

return text
