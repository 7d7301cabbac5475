-- A solved position as text.
local words = require "tictactoe.grade.words"

local view = {}

---@param game tictactoe.Game
---@param values table<integer, tictactoe.Value>
---@return string[] # for each cell
local function label_cells(game, values)
  local labels, side = {}, game:turn()
  for cell = 1, game.rules.cells do
    local value = values[cell]
    if value then
      local letter = value.result == "draw" and "D" or value.result == side and "W" or "L"
      labels[cell] = letter .. (value.plies or "")
    else
      labels[cell] = game:at(cell) or game:can_play(cell) and "?" or "."
    end
  end
  return labels
end

---Rows of fields: under a header, a grid's layers side by side, or custom cells ten to a row.
---@param rules tictactoe.Rules
---@param labels string[]
---@return string[][]
local function arrange(rules, labels)
  local rows = {}
  local function add(row, field)
    rows[row] = rows[row] or {}
    table.insert(rows[row], field)
  end
  if not rules.k then
    for cell, label in ipairs(labels) do
      add((cell - 1) // 10 + 1, cell .. ":" .. label)
    end
    return rows
  end
  for cell, label in ipairs(labels) do
    local column, row, layer = rules:coords(cell)
    local letters, number = rules:name(cell):match "^(%a+)(%d+)"
    if column == 1 and row == 1 then add(1, "") end
    if row == 1 then add(1, letters) end
    if column == 1 then add(row + 1, (layer and layer > 1 and "  " or "") .. number) end
    add(row + 1, label)
  end
  return rows
end

---@param rows string[][]
---@return string
local function align(rows)
  local widths, lines = {}, {}
  for _, row in ipairs(rows) do
    for i, field in ipairs(row) do
      widths[i] = math.max(widths[i] or (i > 1 and 2 or 0), #field)
    end
  end
  for y, row in ipairs(rows) do
    local fields = {}
    for i, field in ipairs(row) do
      fields[i] = (" "):rep(widths[i] - #field) .. field
    end
    lines[y] = table.concat(fields, " ")
  end
  return table.concat(lines, "\n")
end

---@param game tictactoe.Game
---@param study tictactoe.Study
---@return string
function view.text(game, study)
  local side = game:turn()
  if not side then
    local outcome = study.result == "draw" and "a draw" or study.result .. " has won"
    return ("%s\n\nThe game is over: %s."):format(tostring(game), outcome)
  end
  local counted = false
  for _, value in pairs(study.values) do
    counted = counted or value.plies ~= nil
  end
  local lines = {
    ("%s to move: %s."):format(side, words.value(study)),
    "",
    align(arrange(game.rules, label_cells(game, study.values))),
    "",
    ("W wins for %s, D draws, L loses%s."):format(side, counted and "; numbers count plies" or ""),
  }
  if study.line[1] then
    local after = game:clone()
    for _, cell in ipairs(study.line) do
      after:play(cell)
    end
    local moves = words.moves(game.rules, study.line)
    lines[#lines + 1] = ("Best line: %s%s"):format(moves, after:result() and "" or " ...")
  end
  return table.concat(lines, "\n")
end

return view
