-- A result as a table, as JSON or as CSV.
local csv = require "tictactoe.arena.csv"
local json = require "dkjson"
local summary = require "tictactoe.arena.summary"
local text = require "tictactoe.text"

local formats = { table = summary.table }

local COLUMNS =
  { "name", "games", "wins", "draws", "losses", "forfeits", "points", "elo", "elo_low", "elo_high" }

local OTHER_FIELDS = [[versus rules seed games distinct distinct_capped repeats openings shard
  excluded missing interrupted]]

---A copy that prints the same in every run: keys in order, figures rounded, and only valid text.
---@param value any
---@return any
local function tidy(value)
  if math.type(value) == "float" then return tonumber(("%.4f"):format(value)) + 0.0 end
  if type(value) == "string" and not utf8.len(value) then return text.lines(value) end
  if type(value) ~= "table" then return value end
  local copy, keys = {}, {}
  for key, item in pairs(value) do
    copy[key], keys[#keys + 1] = tidy(item), key
  end
  table.sort(keys, function(a, b)
    return b ~= "name" and (a == "name" or a < b)
  end)
  return setmetatable(copy, { __jsonorder = keys })
end

---A big field has a great many of these, so they do not go through the JSON library.
---@param result tictactoe.TournamentResult
---@return string
local function crosstable_json(result)
  local names, lines = {}, {}
  for i, row in ipairs(result.standings) do
    names[i] = json.quotestring(row.name)
  end
  for i, row in ipairs(result.standings) do
    local meetings = {}
    for j, opponent in ipairs(result.standings) do
      local met = result.crosstable[row.name][opponent.name]
      meetings[#meetings + 1] = met
        and ('%s:{"wins":%d,"draws":%d,"losses":%d}'):format(
          names[j],
          met.wins,
          met.draws,
          met.losses
        )
    end
    lines[i] = ("%s:{%s}"):format(names[i], table.concat(meetings, ","))
  end
  return "{\n    " .. table.concat(lines, ",\n    ") .. "\n  }"
end

---@param result tictactoe.TournamentResult
---@return string
function formats.json(result)
  local rows = {}
  for i, row in ipairs(result.standings) do
    rows[i] = json.encode(tidy(row))
  end
  local fields = { '"standings": [\n    ' .. table.concat(rows, ",\n    ") .. "\n  ]" }
  local function add(key, value)
    if value ~= nil then
      fields[#fields + 1] = ('"%s": %s'):format(key, json.encode(tidy(value)))
    end
  end
  add("verdict", result.versus and result.versus.verdict)
  for key in OTHER_FIELDS:gmatch "%S+" do
    add(key, result[key])
  end
  add("notes", summary.notes(result))
  fields[#fields + 1] = '"crosstable": ' .. crosstable_json(result)
  return "{\n  " .. table.concat(fields, ",\n  ") .. "\n}"
end

---@param result tictactoe.TournamentResult
---@return string
function formats.csv(result)
  local lines = { table.concat(COLUMNS, ",") .. ",forfeit_reasons" }
  for _, row in ipairs(result.standings) do
    local cells, reasons = {}, {}
    for i, column in ipairs(COLUMNS) do
      cells[i] = column:find "^elo" and tonumber(("%.2f"):format(row[column])) + 0.0 or row[column]
    end
    for i, entry in ipairs(row.reasons) do
      reasons[i] = ("%d %s: %s"):format(entry.count, entry.reason, entry.message)
    end
    cells[#cells + 1] = table.concat(reasons, "; ")
    lines[#lines + 1] = csv.row(cells)
  end
  return table.concat(lines, "\n")
end

return formats
