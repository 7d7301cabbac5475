-- Seeded random rules and games, the same on every Lua.
local ttt = require "tictactoe"

local generate = {}

-- How many times longer than usual the fuzzing and killing specs run.
generate.KNOCKS = tonumber(os.getenv "KNOCKS") or 1

-- Returns a function like math.random(low, high): the Lehmer generator, exact in a double.
function generate.random(seed)
  local state = (seed * 7919 + 1) % 2147483647
  return function(low, high)
    state = state * 48271 % 2147483647
    state = state * 48271 % 2147483647
    return low + state % (high - low + 1)
  end
end

local function custom_lines(random, most_cells)
  local cells, lines = random(2, most_cells), {}
  for i = 1, random(1, 3) == 1 and random(1, 4 * cells) or random(1, 12) do
    local line = ttt.set()
    for _ = 1, random(2, 5) do
      line = line + ttt.set { random(1, cells) }
    end
    lines[i] = line:cells()
  end
  return { cells = cells, lines = lines }
end

local function grid(random, most_cells)
  local layers = random(1, 4) == 1 and random(1, math.min(5, math.floor(most_cells / 4))) or 1
  local area = math.floor(most_cells / layers)
  local width = random(1, math.min(area, random(1, 8) == 1 and 70 or 16))
  local height = random(1, math.min(math.floor(area / width), 16))
  local longest = math.max(width, height, layers)
  return {
    width = width,
    height = height,
    layers = layers,
    k = random(math.min(2, longest), math.min(longest, random(1, 6) == 1 and 10 or 5)),
    gravity = layers == 1 and random(1, 3) == 1,
    exact = random(1, 4) == 1,
  }
end

-- A rules table of any kind, with 4 to `most_cells` cells at most.
function generate.rules(random, most_cells)
  local description = (random(1, 5) == 1 and custom_lines or grid)(random, most_cells)
  description.misere = random(1, 4) == 1
  description.first = random(1, 4) == 1 and "O" or "X"
  return description
end

function generate.pick(random, array)
  return array[random(1, #array)]
end

-- A game after up to `plies` random moves, not yet over.
function generate.game(random, rules, plies)
  local game = ttt.new(rules)
  for _ = 1, plies do
    if game:play(generate.pick(random, game:moves())) then
      game:undo()
      break
    end
  end
  return game
end

return generate
