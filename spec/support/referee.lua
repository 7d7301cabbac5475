-- The rules in the plainest Lua, sharing nothing with the C core.
local Referee = {}
Referee.__index = Referee

local OPPONENT = { X = "O", O = "X" }

local function grid_lines(grid)
  local function cell_at(x, y, z)
    local inside = x >= 1
      and x <= grid.width
      and y >= 1
      and y <= grid.height
      and z >= 1
      and z <= grid.layers
    return inside and x + grid.width * (y - 1 + grid.height * (z - 1)) or nil
  end
  local lines, seen = {}, {}
  for start = 0, grid.width * grid.height * grid.layers - 1 do
    local row = math.floor(start / grid.width)
    local x, y, z = start % grid.width + 1, row % grid.height + 1, math.floor(row / grid.height) + 1
    for direction = 0, 26 do
      local dx, dy, dz =
        direction % 3 - 1, math.floor(direction / 3) % 3 - 1, math.floor(direction / 9) - 1
      local function along(steps)
        return cell_at(x + dx * steps, y + dy * steps, z + dz * steps)
      end
      if direction ~= 13 and along(grid.k - 1) then
        local line = grid.exact and { before = along(-1), after = along(grid.k) } or {}
        for i = 1, grid.k do
          line[i] = along(i - 1)
        end
        table.sort(line)
        local name = table.concat(line, " ")
        if not seen[name] then lines[#lines + 1] = line end
        seen[name] = true
      end
    end
  end
  return lines
end

function Referee.new(description)
  return setmetatable({
    rules = description,
    cells = description.cells or description.width * description.height * description.layers,
    lines = description.lines or grid_lines(description),
    board = {},
    mover = description.first,
    ply = 0,
  }, Referee)
end

function Referee:count(line, side)
  local count = 0
  for _, cell in ipairs(line) do
    if self.board[cell] == side then count = count + 1 end
  end
  return count
end

function Referee:completed(side)
  local found = {}
  for _, line in ipairs(self.lines) do
    local overrun = self.board[line.before or 0] == side or self.board[line.after or 0] == side
    if self.board[line[1]] == side and self:count(line, side) == #line and not overrun then
      found[#found + 1] = line
    end
  end
  return found
end

function Referee:play(cell)
  local side = self.mover
  self.board[cell], self.mover, self.ply = side, OPPONENT[side], self.ply + 1
  if self:completed(side)[1] then
    self.result = self.rules.misere and OPPONENT[side] or side
  elseif self.ply == self.cells then
    self.result = "draw"
  end
  return self.result
end

function Referee:moves()
  local moves = {}
  for cell = 1, self.result and 0 or self.cells do
    local below = self.rules.gravity and cell + self.rules.width
    if not self.board[cell] and (not below or below > self.cells or self.board[below]) then
      moves[#moves + 1] = cell
    end
  end
  return moves
end

function Referee:threats(side)
  local threats = {}
  for _, cell in ipairs(self:moves()) do
    self.board[cell] = side
    if self:completed(side)[1] then threats[#threats + 1] = cell end
    self.board[cell] = nil
  end
  return threats
end

function Referee:dead()
  if self.result then return self.result == "draw" end
  local empty = self.cells - self.ply
  for side, left in pairs {
    [self.mover] = math.ceil(empty / 2),
    [OPPONENT[self.mover]] = math.floor(empty / 2),
  } do
    for _, line in ipairs(self.lines) do
      if self:count(line, OPPONENT[side]) == 0 and #line - self:count(line, side) <= left then
        return false
      end
    end
  end
  return true
end

function Referee:scores(weights)
  local scores = {}
  for _, cell in ipairs(self:moves()) do
    scores[cell] = 0
  end
  for _, line in ipairs(self.lines) do
    local own, other = self:count(line, self.mover), self:count(line, OPPONENT[self.mover])
    local worth = (own + other == 0 and weights.open or 0)
      + (own == #line - 1 and weights.win or own * weights.own)
      + (other == #line - 1 and weights.block or other * weights.other)
    for _, cell in ipairs(line) do
      scores[cell] = scores[cell] and scores[cell] + worth
    end
  end
  return scores
end

return Referee
