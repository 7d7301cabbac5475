-- Reads tournament files a line at a time, so that their size does not matter.
local check = require "tictactoe.check"
local find_fault = require "tictactoe.arena.header_check"
local headers = require "tictactoe.arena.header"
local records = require "tictactoe.arena.records"
local text = require "tictactoe.text"
local ttt = require "tictactoe"

local reader = {}

local BLOCK = 1 << 16
reader.MAX_LINE = 8 << 20
local MAX_GAME = 256 << 10
local HEADER_START, GAME_START = ('{"format":"%s"'):format(headers.FORMAT), '{"game":'
local NO_HEADER = "not a tournament file: it has no header; choose another file"

---Each may return what is wrong with the line; `false` from on_header ends the reading.
---@class tictactoe.Visitor
---@field on_header fun(header: tictactoe.Header): string|false|nil
---@field on_game fun(record: tictactoe.GameRecord): string?

---Whether this could be the start of one line of ours and nothing more, so that dropping it loses
---nothing. A power cut may leave zeros after it.
---@param line string
---@return boolean
local function is_torn(line)
  local zeros = line:find "\0"
  if zeros and line:find("[^\0]", zeros) then return false end
  line = line:sub(1, (zeros or 0) - 1)
  local function starts(start)
    return line:sub(1, #start) == start:sub(1, #line)
  end
  return (starts(HEADER_START) or starts(GAME_START)) and not line:find(GAME_START, 2, true)
end

---@param visitor tictactoe.Visitor
---@return fun(line: string): string|false|nil, boolean? # a fault, and is the line unreadable?
local function line_reader(visitor)
  local cells, decode, on_game = nil, records.decode, visitor.on_game
  return function(line)
    local record = cells and #line <= MAX_GAME and decode(line, cells)
    if record then return on_game(record) end
    line = line:gsub("^\239\187\191", "")
    if not line:find "%S" then return nil end
    -- A header further down is where another file was joined on.
    local header = line:find(headers.FORMAT, 1, true) and records.object(line)
    if header and header.format == headers.FORMAT then
      local fault = find_fault(header)
      if fault then return fault end
      cells = ttt.rules(header.rules).cells
      return visitor.on_header(header)
    end
    if not cells then return NO_HEADER, line:find "^{" and not line:find(GAME_START, 1, true) end
    if #line > MAX_GAME then
      return ("a game's line may have at most %d KiB"):format(MAX_GAME >> 10), true
    end
    return "not a game: " .. text.quote(line), true
  end
end

---Goes through a file. A last line that a crash cut short is passed over.
---@param path string
---@param visitor tictactoe.Visitor
---@return integer size of the file without such a line
---@return boolean unended whether the last line is whole, but lacks its line end
function reader.read(path, visitor)
  local file <close>, message = io.open(path, "rb")
  if not file then check.fail("cannot read %s", text.printable(message)) end
  ---@cast file -nil
  local read_line, number, size, rest = line_reader(visitor), 1, 0, ""
  local function fail(fault)
    check.fail("%s:%d: %s", text.printable(path), number, fault)
  end
  while true do
    local block, failure = file:read(math.max(BLOCK, #rest))
    if failure then fail(failure) end
    if not block then break end
    block = rest .. block
    local start, stop = 1, block:find("\n", 1, true)
    while stop and stop - start <= reader.MAX_LINE do
      local fault = read_line(
        block:sub(start, stop > start and block:byte(stop - 1) == 13 and stop - 2 or stop - 1)
      )
      if fault == false then return size, false end
      if fault then fail(fault) end
      number, start, stop = number + 1, stop + 1, block:find("\n", stop + 1, true)
    end
    size, rest = size + start - 1, block:sub(start)
    if #rest > reader.MAX_LINE then
      fail(("a line may have at most %d MiB"):format(reader.MAX_LINE >> 20))
    end
  end
  local fault, unreadable = read_line(rest)
  if fault and not (unreadable and is_torn(rest)) then fail(fault) end
  return fault and size or size + #rest, not fault and rest ~= ""
end

return reader
