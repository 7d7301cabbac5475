-- Everything that `tictactoe solve` shows about one position, as far as the limits allow.
local solving = require "tictactoe.solving"
local uv = require "luv"

local study = {}

---With no limit given, the details get this long, or so many times what the result took.
local DETAIL_SECONDS, DETAIL_FACTOR = 10, 20
local PATIENCE_SECONDS = 5
local FIRST_NODES = 100000

---@class tictactoe.Study: tictactoe.Value
---@field values table<integer, tictactoe.Value> of the moves that were solved
---@field line integer[] perfect play, to the end if `whole`
---@field whole boolean whether no limit cut anything short

---@return number
local function now()
  return uv.hrtime() / 1e9
end

---A solver, and what is left of the limits.
---@class tictactoe.Allowance
---@field solver tictactoe.NativeSolver
---@field deadline number
---@field last_node? integer

---A share of what is left: nodes and seconds.
---@param allowance tictactoe.Allowance
---@param share number
---@return integer?, number
local function portion(allowance, share)
  local nodes = allowance.last_node and math.max(0, allowance.last_node - allowance.solver:nodes())
  return nodes and math.floor(nodes * share), math.max(0, allowance.deadline - now()) * share
end

---@param allowance tictactoe.Allowance
---@return boolean
local function is_spent(allowance)
  local nodes, seconds = portion(allowance, 1)
  return nodes == 0 or seconds == 0
end

---@param allowance tictactoe.Allowance
---@param game tictactoe.Game
---@param on_slow fun()
---@return tictactoe.Result?
local function find_result(allowance, game, on_slow)
  local nodes, seconds = portion(allowance, 1)
  local result = allowance.solver:solve(game, true, nodes, math.min(seconds, PATIENCE_SECONDS))
  if result or is_spent(allowance) then return result end
  on_slow()
  return (allowance.solver:solve(game, true, portion(allowance, 1)))
end

---@param allowance tictactoe.Allowance
---@param start tictactoe.Game
---@param weak boolean
---@return integer[] line
---@return boolean whole
local function find_line(allowance, start, weak)
  local game, line = start:clone(), {}
  while not game:result() do
    local nodes, seconds = portion(allowance, 1 / 3)
    local cell = allowance.solver:choose(game, weak, nodes, seconds, 0)
    if not cell then return line, false end
    game:play(cell)
    line[#line + 1] = cell
  end
  return line, true
end

---Goes round the moves with more nodes each time, so that a hard one cannot starve the rest.
---@param allowance tictactoe.Allowance
---@param start tictactoe.Game
---@param weak boolean
---@param on_move fun(solved: integer)
---@return table<integer, tictactoe.Value> values
---@return boolean whole
local function find_values(allowance, start, weak, on_move)
  local game, values, solved = start:clone(), {}, 0
  local open, turn = game:moves(), FIRST_NODES
  while open[1] and not is_spent(allowance) do
    local still_open = {}
    for _, cell in ipairs(open) do
      local nodes, seconds = portion(allowance, 1)
      nodes = math.min(nodes or turn, turn)
      game:play(cell)
      local result, plies = allowance.solver:solve(game, weak, nodes, seconds)
      game:undo()
      if result then
        values[cell], solved = { result = result, plies = plies and plies + 1 }, solved + 1
      else
        still_open[#still_open + 1] = cell
      end
      on_move(solved)
    end
    open, turn = still_open, turn * 8
  end
  return values, not open[1]
end

---Gives nil if a limit came before even the result.
---@param game tictactoe.Game
---@param options tictactoe.OneSolveOptions already checked
---@param listener { on_slow: fun(), on_move: fun(solved: integer) }
---@return tictactoe.Study?
function study.make(game, options, listener)
  local started = now()
  local allowance = {
    solver = solving.native(options),
    deadline = started + (options.time or math.huge),
    last_node = options.nodes,
  }
  local result = find_result(allowance, game, listener.on_slow)
  if not result then return nil end
  if not (options.time or options.nodes) then
    allowance.deadline = now() + math.max(DETAIL_SECONDS, DETAIL_FACTOR * (now() - started))
  end
  local weak, plies = options.weak or false, nil
  if not weak then
    local exact, distance = allowance.solver:solve(game, false, portion(allowance, 1 / 3))
    weak, plies = not exact, exact and distance
  end
  local line, whole_line = find_line(allowance, game, weak)
  local values, all_values = find_values(allowance, game, weak, listener.on_move)
  local whole = whole_line and all_values and weak == (options.weak or false)
  return { result = result, plies = plies, line = line, values = values, whole = whole }
end

return study
