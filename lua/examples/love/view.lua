-- Where things are in the window, and how they look.
local graphics = love.graphics

local view = {}

local MARGIN, PANEL_HEIGHT, SLIDER_WIDTH = 20, 100, 160
local COLOURS = {
  page = { 0.08, 0.09, 0.11 },
  cell = { 0.15, 0.17, 0.2 },
  lit = { 0.23, 0.26, 0.31 },
  won = { 0.38, 0.31, 0.07 },
  text = { 0.9, 0.91, 0.93 },
  faint = { 0.6, 0.64, 0.7 },
  X = { 1, 0.53, 0.49 },
  O = { 0.35, 0.81, 0.89 },
}
local LARGE, SMALL = graphics.newFont(22), graphics.newFont(14)

graphics.setBackgroundColor(COLOURS.page)

---@param rules tictactoe.Rules
---@return number left, number top, number cell_size
local function layout(rules)
  local width, height = graphics.getWidth(), graphics.getHeight() - PANEL_HEIGHT
  local size = math.min((width - 2 * MARGIN) / rules.width, (height - 2 * MARGIN) / rules.height)
  return (width - size * rules.width) / 2, (height - size * rules.height) / 2, size
end

---@return number left, number middle
local function slider()
  return graphics.getWidth() - MARGIN - SLIDER_WIDTH, graphics.getHeight() - PANEL_HEIGHT + 32
end

---@return integer column, integer row which may be off the board
function view.square_at(rules, x, y)
  local left, top, size = layout(rules)
  return math.floor((x - left) / size) + 1, math.floor((y - top) / size) + 1
end

---@return number? skill if the point is on the slider
function view.skill_at(x, y)
  local left, middle = slider()
  local on_slider = math.abs(y - middle) < MARGIN and x > left - MARGIN
  return on_slider and (x - left) / SLIDER_WIDTH or nil
end

local function draw_mark(side, x, y, size)
  local reach = size * 0.24
  graphics.setColor(COLOURS[side])
  graphics.setLineWidth(size * 0.08)
  if side == "O" then
    graphics.circle("line", x, y, reach * 1.1, 64)
  else
    graphics.line(x - reach, y - reach, x + reach, y + reach)
    graphics.line(x - reach, y + reach, x + reach, y - reach)
  end
end

---@param game tictactoe.Game
---@param hovered? integer
function view.board(game, hovered)
  local left, top, size = layout(game.rules)
  local history, winning = game:history(), game:winning_lines()[1]
  for cell = 1, game.rules.cells do
    local column, row = game.rules:coords(cell)
    local x, y = left + (column - 0.5) * size, top + (row - 0.5) * size
    local lit = cell == hovered or cell == history[#history]
    graphics.setColor(COLOURS[winning and winning:has(cell) and "won" or lit and "lit" or "cell"])
    graphics.rectangle(
      "fill",
      x - size * 0.47,
      y - size * 0.47,
      size * 0.94,
      size * 0.94,
      size / 14
    )
    if game:at(cell) then draw_mark(game:at(cell), x, y, size) end
  end
end

---@param status string
---@param skill number
---@param thinking boolean shows a spinner, which would stutter if a frame were ever held up
function view.panel(status, skill, thinking)
  local left, middle = slider()
  graphics.setLineWidth(3)
  graphics.setColor(COLOURS.faint)
  graphics.line(left, middle, left + SLIDER_WIDTH, middle)
  graphics.print(("Opponent's skill: %.2f"):format(skill), SMALL, left, middle - 30)
  graphics.print(
    "Left, Right: skill    U: undo    N: new    Tab: rules",
    SMALL,
    MARGIN,
    middle + 30
  )
  graphics.setColor(COLOURS.text)
  graphics.circle("fill", left + skill * SLIDER_WIDTH, middle, 8, 32)
  graphics.print(status, LARGE, MARGIN, middle - 22)
  if thinking then
    local angle = love.timer.getTime() * 6
    graphics.arc(
      "line",
      "open",
      2 * MARGIN + LARGE:getWidth(status),
      middle - 8,
      9,
      angle,
      angle + 4
    )
  end
end

return view
