-- A game as one line of JSON. Lines travel from workers to the tournament and on into its file.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local json = require "dkjson"
local loop = require "tictactoe.loop"
local text = require "tictactoe.text"

local records = {}

local MAX_TEXT = 4096
local DETAILS = { "message", "traceback", "output" }
local RESULTS = { X = true, O = true, draw = true }
local ENDINGS = { line = true, full = true, dead = true }

-- Nearly every line has this form, which takes a thirtieth of the time of a JSON library.
local FORM = '{"game":%d,"X":%s,"O":%s,"result":"%s","reason":"%s"%s,"moves":[%s]%s}'
local PATTERN =
  '^{"game":(%d+),"X":"([^"\\]*)","O":"([^"\\]*)","result":"(%a+)","reason":"(%a+)",()'

---@type table<string, string>
local quoted = setmetatable({}, {
  __mode = "v",
  __index = function(known, name)
    known[name] = json.quotestring(name)
    return known[name]
  end,
})

---@param record tictactoe.GameRecord
---@return string
local function forfeit_fields(record)
  local fields = (',"seed":%d'):format(record.seed)
  for _, name in ipairs(DETAILS) do
    local value = record[name] and text.shorten(tostring(record[name]), MAX_TEXT)
    if value then
      fields = ('%s,"%s":%s'):format(
        fields,
        name,
        json.quotestring(utf8.len(value) and value or text.lines(value))
      )
    end
  end
  return fields
end

---@param record tictactoe.GameRecord
---@return string
function records.encode(record)
  local opening = record.opening and ',"opening":' .. record.opening or ""
  local moves, rest = core.write_cells(record.moves), record.seed and forfeit_fields(record) or ""
  return FORM:format(
    record.game,
    quoted[record.X],
    quoted[record.O],
    record.result,
    record.reason,
    opening,
    moves,
    rest
  )
end

---@param line string
---@return table? # nil unless the line is one JSON object and no more
function records.object(line)
  local ok, value, after = pcall(json.decode, line)
  if not ok and tostring(value):find "interrupted!$" then error(value, 0) end
  return ok
      and type(value) == "table"
      and line:find "^%s*{"
      and not line:find("%S", after)
      and value
    or nil
end

---@param line string
---@param cells integer
---@return table?
local function decode_usual(line, cells)
  local game, x, o, result, reason, at = line:match(PATTERN)
  if not game then return nil end
  local opening, after = line:match('^"opening":(%d+),()', at)
  local listed = line:match('^"moves":%[(.*)%]}$', after or at)
  local moves = listed and core.read_cells(listed, cells)
  opening = opening and tonumber(opening)
  return moves
    and {
      game = tonumber(game),
      X = x,
      O = o,
      result = result,
      reason = reason,
      moves = moves,
      opening = opening,
    }
end

---@param line string
---@param cells integer
---@return table?
local function decode_any(line, cells)
  local record = records.object(line)
  if not record or type(record.moves) ~= "table" or #record.moves > cells then return nil end
  for i = 1, #record.moves do
    local cell = record.moves[i]
    if math.type(cell) ~= "integer" or cell < 1 or cell > cells then return nil end
  end
  for _, name in ipairs(DETAILS) do
    if record[name] ~= nil and type(record[name]) ~= "string" then return nil end
  end
  return (record.opening == nil or check.integer(0, cells).accepts(record.opening)) and record
    or nil
end

---@param line string
---@param cells integer on the board
---@return tictactoe.GameRecord? # nil when the line is no game
function records.decode(line, cells)
  local record = decode_usual(line, cells) or decode_any(line, cells)
  if not record or math.type(record.game) ~= "integer" or not RESULTS[record.result] then
    return nil
  end
  return (ENDINGS[record.reason] or loop.FORFEITS[record.reason] and record.result ~= "draw")
      and record
    or nil
end

return records
