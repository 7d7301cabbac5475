-- A board as lines for the screen. Brackets mark what colour marks, so it reads without colour too.
local numbering = require "tictactoe.notation.numbering"

local board_view = {}

local PANEL_GAP = "  "
local LARGEST_RULED_SIDE = 9

---@alias tictactoe.Paint fun(style: string, words: string): string

---@class tictactoe.BoardView
---@field game tictactoe.Game
---@field paint tictactoe.Paint
---@field notation tictactoe.NotationOptions
---@field focus integer the cell to keep in sight
---@field cursor? integer
---@field columns integer room on the screen
---@field rows integer

---The part of 1..total that fits, around a focus.
---@param total integer
---@param room integer
---@param focus integer
---@return integer first, integer last
local function window(total, room, focus)
  local shown = math.max(1, math.min(total, room))
  local first = math.max(1, math.min(focus - shown // 2, total - shown + 1))
  return first, first + shown - 1
end

---@param words string
---@param width integer
---@return string
local function centre(words, width)
  local spare = width - utf8.len(words)
  return (" "):rep((spare + 1) // 2) .. words .. (" "):rep(spare // 2)
end

---What each cell shows, three columns wide.
---@param view tictactoe.BoardView
---@return fun(cell: integer): string
local function cell_painter(view)
  local game, paint, rules = view.game, view.paint, view.game.rules
  local history, winning, numbers = game:history(), {}, {}
  for _, line in ipairs(game:winning_lines()) do
    for cell in line:each() do
      winning[cell] = true
    end
  end
  for index = 1, rules.cells <= 9 and not rules.gravity and rules.cells or 0 do
    numbers[numbering.nth(rules, view.notation, index)] =
      tostring(index - 1 + (view.notation.base or 1))
  end
  return function(cell)
    local side = game:at(cell)
    local is_last = cell == history[#history]
    local symbol = side and paint(is_last and "last" .. side or side, side)
      or paint("faint", numbers[cell] or "·")
    if side and winning[cell] then
      return paint("win" .. side, "*" .. side .. "*")
    elseif cell == view.cursor then
      return paint("cursor", "[") .. symbol .. paint("cursor", "]")
    elseif side and is_last then
      return paint(side, "(") .. symbol .. paint(side, ")")
    end
    return " " .. symbol .. " "
  end
end

---@param view tictactoe.BoardView
---@param column integer
---@return string
local function column_label(view, column)
  local rules = view.game.rules
  if rules.gravity or not rules.width then
    return tostring(column - 1 + (view.notation.base or 1))
  end
  return rules:name(column):match "^%a+"
end

---@class tictactoe.Panel
---@field left integer first column shown
---@field right integer
---@field top integer
---@field bottom integer
---@field margin integer width of a row's label
---@field ruled boolean
---@field padding string after each cell, where the column labels are long

---@param panel tictactoe.Panel
---@param edges string[] left, middle and right
---@return string
local function rule(panel, edges)
  return (" "):rep(panel.margin + 1)
    .. edges[1]
    .. ("───"):rep(panel.right - panel.left + 1, edges[2])
    .. edges[3]
end

---@param view tictactoe.BoardView
---@param panel tictactoe.Panel
---@param layer integer
---@param paint_cell fun(cell: integer): string
---@return string[]
local function draw_layer(view, panel, layer, paint_cell)
  local rules, paint = view.game.rules, view.paint
  local width, height, layers = numbering.shape(rules)
  local bar, gap = panel.ruled and paint("faint", "│") or "", panel.ruled and " " or ""
  local indent, labels, lines = (" "):rep(panel.margin + 1), {}, {}
  for column = panel.left, panel.right do
    labels[#labels + 1] = centre(column_label(view, column), 3 + #panel.padding)
  end
  local header = table.concat(labels, gap)
  if layers > 1 then
    lines[1] = indent .. paint("faint", centre((#header > 8 and "layer " or "") .. layer, #header))
  end
  lines[#lines + 1] = indent .. gap .. paint("faint", header)
  for row = panel.top, panel.bottom do
    if panel.ruled then
      lines[#lines + 1] =
        paint("faint", rule(panel, row == 1 and { "┌", "┬", "┐" } or { "├", "┼", "┤" }))
    end
    local cells = {}
    for column = panel.left, panel.right do
      cells[#cells + 1] = panel.padding
        .. paint_cell(((layer - 1) * height + row - 1) * width + column)
    end
    local label = (rules.gravity or not rules.width) and "" or tostring(row)
    lines[#lines + 1] = paint("faint", ("%" .. panel.margin .. "s "):format(label))
      .. bar
      .. table.concat(cells, bar)
      .. bar
  end
  lines[#lines + 1] = panel.ruled and paint("faint", rule(panel, { "└", "┴", "┘" })) or nil
  return lines
end

---@param name string
---@param first integer
---@param last integer
---@param total integer
---@return string?
local function part(name, first, last, total)
  return last - first + 1 < total and ("%s %d-%d of %d"):format(name, first, last, total) or nil
end

---@param view tictactoe.BoardView
---@return string[] lines
---@return string shown which part of the board they are; empty when it all fits
function board_view.draw(view)
  local rules = view.game.rules
  local width, height, layers = numbering.shape(rules)
  local column, row, layer = rules:coords(view.focus)
  local margin = #tostring(height) + 1
  local padding = (" "):rep(math.max(0, #column_label(view, width) - 2))
  local panel = { margin = margin, padding = padding }
  panel.ruled = layers == 1
    and math.max(width, height) <= LARGEST_RULED_SIDE
    and 2 * height + 2 <= view.rows
    and 4 * width + margin + 2 < view.columns
  panel.left, panel.right = window(width, (view.columns - margin - 2) // (3 + #padding), column)
  panel.top, panel.bottom = window(height, view.rows - (layers > 1 and 2 or 1), row)
  local panel_width = margin + 1 + (3 + #padding) * (panel.right - panel.left + 1) + #PANEL_GAP
  local front, back = window(layers, (view.columns + #PANEL_GAP - 1) // panel_width, layer)

  local lines, paint_cell = {}, cell_painter(view)
  for shown = front, back do
    for i, line in ipairs(draw_layer(view, panel, shown, paint_cell)) do
      lines[i] = lines[i] and lines[i] .. PANEL_GAP .. line or line
    end
  end
  local parts = {}
  parts[#parts + 1] = part("columns", panel.left, panel.right, width)
  parts[#parts + 1] = part("rows", panel.top, panel.bottom, height)
  parts[#parts + 1] = part("layers", front, back, layers)
  return lines, table.concat(parts, ", ")
end

return board_view
