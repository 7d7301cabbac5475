-- A game as one line of JSON. Lines travel from workers to the tournament and on into its file.
local core = require "tictactoe.core"
local json = require "dkjson"
local loop = require "tictactoe.loop"
local text = require "tictactoe.text"

local records = {}

local MAX_TEXT = 4096
local DETAILS = { "message", "traceback", "output" }
local RESULTS = { X = true, O = true, draw = true }
local ENDINGS = { line = true, full = true, dead = true }

---Each name as a JSON string.
---@type table<string, string>
records.quoted = setmetatable({}, {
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
---@return string line with its end
function records.encode(record)
  return core.write_record(
    record.game,
    records.quoted[record.X],
    records.quoted[record.O],
    record.result,
    record.reason,
    record.opening,
    record.moves,
    record.seed and forfeit_fields(record) or ""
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

---A line that another program has written again, or one with rare characters in it.
---@param line string
---@param cells integer
---@return table?
local function read_unusual(line, cells)
  local record = records.object(line)
  if not record or type(record.moves) ~= "table" or #record.moves > cells then return nil end
  for i = 1, #record.moves do
    local cell = record.moves[i]
    if math.type(cell) ~= "integer" or cell < 1 or cell > cells then return nil end
  end
  return record
end

---For a line that is known to be a game.
---@param line string
---@param cells integer on the board
---@return table?
function records.read(line, cells)
  return core.read_record(line, cells) or read_unusual(line, cells)
end

---@param line string
---@param cells integer on the board
---@return tictactoe.GameRecord? # nil when the line is no game
function records.decode(line, cells)
  local record = records.read(line, cells)
  local is_game = record
    and RESULTS[record.result]
    and (ENDINGS[record.reason] or loop.FORFEITS[record.reason] and record.result ~= "draw")
    and math.type(record.game) == "integer"
    and type(record.moves) == "table"
    and (record.opening == nil or math.type(record.opening) == "integer")
    and type(record.message or "") == "string"
    and type(record.traceback or "") == "string"
    and type(record.output or "") == "string"
  return is_game and record or nil
end

return records
