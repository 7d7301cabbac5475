-- Reading and writing boards, moves, saved games and their files.
local file = require "tictactoe.notation.file"
local measure = require "bench.measure"
local notation = require "tictactoe.notation"
local ttt = require "tictactoe"

local SECONDS = 0.3

---@param work fun()
---@return number microseconds
local function cost(work)
  return 1e6 / measure.rate(function()
    work()
    return 1
  end, SECONDS)
end

---@param work fun()
---@return number microseconds for work too quick to time one call at a time
local function batch_cost(work)
  return cost(function()
    for _ = 1, 50 do
      work()
    end
  end) / 50
end

local function time_calls(rules)
  local record, game = ttt.play("random", "random", { rules = rules, seed = 1 })
  local names, rows = {}, {}
  for i, cell in ipairs(record.moves) do
    names[i] = game.rules:name(cell)
  end
  for cell = 1, game.rules.cells do
    local column, row = game.rules:coords(cell)
    rows[row] = rows[row] or {}
    rows[row][column] = game:at(cell) or ""
  end
  for _, case in ipairs {
    { "parse, one line", ttt.parse, notation.board(game) },
    { "parse, drawn", ttt.parse, tostring(game) },
    { "parse, table", ttt.parse, rows },
    { "replay, array", ttt.replay, record.moves },
    { "replay, numbers", ttt.replay, table.concat(record.moves, " ") },
    { "replay, names", ttt.replay, table.concat(names) },
    { "save", game.save, game },
    { "load", ttt.load, game:save() },
  } do
    local name, call, input = case[1], case[2], case[3]
    local microseconds = batch_cost(function()
      assert(call(input, rules))
    end)
    measure.row(
      ("%s: %s, %d marks"):format(name, rules, game:ply()),
      ("%.2f us"):format(microseconds)
    )
  end
end

local function time_file(name, reader, rules, write_line)
  local path, figures = os.tmpname(), {}
  for i, count in ipairs { 10000, 100000 } do
    local handle = assert(io.open(path, "w"))
    for seed = 1, count do
      local record, game = ttt.play("random", "random", { rules = rules, seed = seed })
      handle:write(write_line(record.moves, game), "\n")
    end
    handle:close()
    local microseconds = cost(function()
      assert(reader(path, rules))
    end)
    figures[i] = ("%s lines %.2f s"):format(measure.short(count), microseconds / 1e6)
  end
  os.remove(path)
  measure.row(name, table.concat(figures, ", "))
end

---The slowest answer to text that repeats one fragment, at two sizes.
local function time_hostile_text()
  local FRAGMENTS =
    { " ", "\n", "X", "1", "a", "1,", "1 ", "a1", "-", "|", '"', "\t", "\128", " |\n", "a b\n" }
  local slowest, figures = {}, {}
  for i, bytes in ipairs { 6500, 65000 } do
    slowest[i] = 0
    for _, fragment in ipairs(FRAGMENTS) do
      local source = fragment:rep(math.floor(bytes / #fragment)) .. "\n?"
      for _, rules in ipairs { "tictactoe", "qubic", "32,32,5" } do
        for _, read in ipairs { ttt.parse, ttt.replay, ttt.load } do
          local start = os.clock()
          read(source, rules)
          slowest[i] = math.max(slowest[i], os.clock() - start)
        end
      end
    end
    figures[i] = ("%s bytes %.0f ms"):format(measure.short(bytes), slowest[i] * 1000)
  end
  local linear = slowest[2] < 20 * slowest[1]
  measure.row("slowest refusal", table.concat(figures, ", "), "grows linearly", linear)
end

time_calls "tictactoe"
time_calls "32,32,5"
time_file("position file, 3x3 CSV", file.positions, "tictactoe", function(_, game)
  return notation.board(game):gsub("/", ""):gsub("%.", "b"):gsub(".", "%0,") .. "label"
end)
time_file("position file, connect4 moves", file.positions, "connect4", function(cells, game)
  local columns = {}
  for i, cell in ipairs(cells) do
    columns[i] = game.rules:coords(cell)
  end
  return table.concat(columns) .. " 0"
end)
time_file("opening file, gomoku offsets", file.openings, "gomoku", function(cells, game)
  local offsets = {}
  for i = 1, 6 do
    local column, row = game.rules:coords(cells[i])
    offsets[i] = ("%d,%d"):format(column - 8, row - 8)
  end
  return table.concat(offsets, ", ")
end)
time_hostile_text()
