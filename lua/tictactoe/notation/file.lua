-- Position and opening files: one entry a line, as people and spreadsheets save them.
local moves = require "tictactoe.notation.moves"
local notation = require "tictactoe.notation"
local records = require "tictactoe.notation.records"
local resolve = require("tictactoe.rules").resolve
local split = require "tictactoe.notation.split"
local text = require "tictactoe.text"

local file = {}

local LEAST_GOMOCUP_WIDTH = 5
local SCORED_COLUMNS = "^[%s\"']*(%d+)[%s,;\"']+([+-]?%w+)[%s,;\"']*$"
local MAX_MIB = 16
local MAX_BYTES = MAX_MIB * 1024 * 1024

---@alias tictactoe.RecordReader fun(record: tictactoe.FileRecord): any, string?

---@class tictactoe.FilePosition: tictactoe.FileRecord
---@field game tictactoe.Game

---@param path string
---@return string? contents
---@return string? problem
function file.read(path)
  local handle, problem = io.open(path, "rb")
  if not handle then return nil, text.printable(problem) end
  local contents, failure = handle:read(MAX_BYTES + 1)
  handle:close()
  contents = contents or ""
  if #contents > MAX_BYTES then
    failure = ("the file is larger than %d MiB"):format(MAX_MIB)
  elseif contents:find("\0", 1, true) then
    failure = "the file is not UTF-8 text: save it as UTF-8 text or CSV"
  end
  if failure then return nil, ("%s: %s"):format(text.printable(path), failure) end
  return contents
end

---@param path string
---@param line integer?
---@param problem string
---@return nil, string
local function refuse(path, line, problem)
  local place = text.printable(path) .. (line and ":" .. line or "")
  local example = problem:match "option (%S+=%S*[^%s,])"
  local how = example and (' (in a file, with a line such as "# %s")'):format(example) or ""
  return nil, ("%s: %s%s"):format(place, problem, how)
end

---Whether pairs with no negative number are still written as Gomocup's offsets are.
---@param line string
---@param rules tictactoe.Rules
---@return boolean
local function is_gomocup_style(line, rules)
  if rules.gravity or (rules.width or 0) < LEAST_GOMOCUP_WIDTH then return false end
  local plain = line:gsub("[\"']", ""):gsub("[;\t]", ",")
  local from_centre = plain:find "^ *0, *0%f[%D]" and not plain:find "%d +%d"
  return (from_centre or plain:find "^ *%d%d?,%d%d?, %d%d?,%d%d?%f[%D]") ~= nil
end

---One line that can only be offsets, or only cells, settles what commas mean in all of them.
---@param found tictactoe.FileRecord[]
---@param rules tictactoe.Rules
---@return string? coords
local function infer_coords(found, rules)
  local coords
  for _, record in ipairs(found) do
    local line = record.text
    if not line:find "[^%d%s,;.\"'+-]" and line:find "%d[\"']?[,;\t]" then
      local appearance = moves.appearance(line, rules)
      local is_offset = appearance == "offset" or is_gomocup_style(line, rules)
      if is_offset then return "offset" end
      coords = appearance == "cells" and "cells" or coords
    end
  end
  return coords
end

---Reads each record with the reader that `prepare` makes for the file.
---@param path string
---@param rules? tictactoe.RulesLike
---@param options? tictactoe.NotationOptions
---@param prepare fun(found: table, rules: tictactoe.Rules, options: table): tictactoe.RecordReader
---@return any[]? entries
---@return string? problem
local function read_entries(path, rules, options, prepare)
  rules = resolve(rules)
  local source, problem = file.read(path)
  if not source then return nil, problem end
  local found, settings, line = records.read(source, rules)
  if not found then return refuse(path, line, tostring(settings)) end
  if #found == 0 then return refuse(path, nil, "the file has no positions or moves in it") end
  ---@cast settings table
  local valid, misuse = pcall(notation.options, settings)
  if not valid then return refuse(path, nil, text.without_place(misuse)) end
  for name, value in pairs(options or {}) do
    settings[name] = value
  end
  local read, entries = prepare(found, rules, settings), {}
  for i, record in ipairs(found) do
    entries[i], problem = read(record)
    if not entries[i] then
      return refuse(path, record.line, problem --[[@as string]])
    end
  end
  return entries
end

---Whether every line is joined columns and then a score, as in "4453 -1".
---@param found tictactoe.FileRecord[]
---@param rules tictactoe.Rules
---@return boolean
local function has_scores(found, rules)
  if not rules.gravity or rules.width > 9 then return false end
  local joined = false
  for _, record in ipairs(found) do
    local columns, score = record.text:match(SCORED_COLUMNS)
    if not columns or math.abs(tonumber(score) or 0) > rules.cells then return false end
    joined = joined or #columns > 1
  end
  return joined
end

---@param found tictactoe.FileRecord[]
---@param rules tictactoe.Rules
---@param options tictactoe.NotationOptions
---@return fun(line: string): tictactoe.Game?, string?, string
local function moves_reader(found, rules, options)
  local scored = has_scores(found, rules)
  options.coords = options.coords or not scored and infer_coords(found, rules) or nil
  return function(line)
    line = scored and line:match(SCORED_COLUMNS) or line
    local game, problem = notation.replay(line, rules, options)
    return game, problem, line
  end
end

---Legal openings, none of which ends the game.
---@param path string
---@param rules? tictactoe.RulesLike
---@param options? tictactoe.NotationOptions
---@return integer[][]? openings the cells of each
---@return string? problem
function file.openings(path, rules, options)
  return read_entries(path, rules, options, function(...)
    local replay = moves_reader(...)
    return function(record)
      local game, problem = replay(record.text)
      if game and game:result() then return nil, "the opening finishes the game" end
      return game and game:history(), problem
    end
  end)
end

---@param line string
---@param rules tictactoe.Rules
---@param options tictactoe.NotationOptions
---@return tictactoe.Game?, string?, string
local function read_board(line, rules, options)
  local game, problem = notation.parse(line, rules, options)
  if game then return game, nil, line end
  local unlabelled = line:match "^([^,;\t]*)[,;\t]" or line:match "^%s*(%S*)%s" or line
  local bare = split.trim(split.unquote(unlabelled))
  if #bare < rules.cells or bare == line then return nil, problem, line end
  game, problem = notation.parse(bare, rules, options)
  return game, problem, bare
end

---@param line string
---@param rules tictactoe.Rules
---@return boolean
local function looks_like_moves(line, rules)
  if #line < rules.cells and not line:find "[/.]" then return true end
  local starts_with_name = line:find "^[%s\"']*%a+%d"
    and not line:find "^[%s\"']*[XxOob%d./_-]+[%s,;\"']*$"
  return starts_with_name or not line:find "[XxOo./_]"
end

---Positions, each written as a board or as moves.
---@param path string
---@param rules? tictactoe.RulesLike
---@param options? tictactoe.NotationOptions
---@return tictactoe.FilePosition[]? positions
---@return string? problem
function file.positions(path, rules, options)
  return read_entries(path, rules, options, function(found, known_rules, settings)
    local replay = moves_reader(found, known_rules, settings)
    local function parse(line)
      return read_board(line, known_rules, settings)
    end
    return function(record)
      local likely, other = parse, replay
      if looks_like_moves(record.text, known_rules) then
        likely, other = replay, parse
      end
      local game, problem, shown = likely(record.text)
      if not game then
        local _
        game, _, shown = other(record.text)
      end
      return game and { line = record.line, text = split.trim(shown), game = game }, problem
    end
  end)
end

return file
