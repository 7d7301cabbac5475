-- Tunes the weights of `search` by playing tournaments, and prints the spec of the result.
--
--   lua5.4 tune.lua [RULES [ROUNDS [NODES [PATTERN]]]]
--
-- The method is SPSA. Each round nudges every weight up or down at random, plays that bot against
-- its mirror image, and moves the weights a little towards the winner. One round tells almost
-- nothing; thousands tell a lot. PATTERN picks the weights to tune, such as "^own_".
local ttt = require "tictactoe"

local rules = ttt.rules(arg[1] or "gomoku")
local rounds, nodes = tonumber(arg[2]) or 5000, tonumber(arg[3]) or 3000
local pattern = arg[4] or ""

local NUDGE, LEAST_NUDGE = 0.2, 1 -- a share of the weight, and a floor for small ones
local LEARNING_RATE, MAX_WEIGHT = 0.03, 4000
local OPENING_PLIES, OPENING_TRIES = 4, 4

math.randomseed(1)

local weights, names = require("tictactoe.bots.search").weights(rules), {}
for name in pairs(weights) do
  if name:find(pattern) then names[#names + 1] = name end
end
table.sort(names)

---A few random marks on lines through the first.
---@return tictactoe.Game
local function random_opening()
  local game, near = ttt.new(rules), ttt.set {}
  while game:ply() < math.min(OPENING_PLIES + math.random(-1, 1), rules.cells // 4) do
    local moves = (ttt.set(game:moves()) * near):cells()
    moves = #moves > 0 and moves or game:moves()
    local cell = moves[math.random(#moves)]
    if game:play(cell) then
      game:undo()
      break
    end
    for _, line in ipairs(game:ply() == 1 and rules:lines(cell) or {}) do
      near = near + line
    end
  end
  return game
end

local judge = ttt.bot("search", { nodes = nodes, seed = 1 })

---A lopsided opening is won by the same side whoever plays it, and teaches nothing.
---@return integer[]
local function even_opening()
  local best, least = {}, math.huge
  for _ = 1, OPENING_TRIES do
    local game = random_opening()
    local _, report = judge(game)
    local lean = math.abs(assert(report).score)
    if lean < least then
      best, least = game:history(), lean
    end
  end
  return best
end

---@param offsets table<string, number>
---@param sign number
---@param dither number from 0 to 1, so that rounding loses no fraction on average
---@return string
local function spec(offsets, sign, dither)
  local settings = {}
  for i, name in ipairs(names) do
    local weight = math.floor(weights[name] + sign * (offsets[name] or 0) + dither)
    local lowest = name:find "^cross_" and 0 or -MAX_WEIGHT
    settings[i] = ("%s=%d"):format(name, math.max(lowest, math.min(weight, MAX_WEIGHT)))
  end
  return "search:" .. table.concat(settings, ",")
end

local book = os.tmpname()

for round = 1, rounds do
  local offsets, dither = {}, math.random()
  for _, name in ipairs(names) do
    offsets[name] = (math.random(2) * 2 - 3) * (LEAST_NUDGE + NUDGE * math.abs(weights[name]))
  end

  local opening, file = even_opening(), assert(io.open(book, "w"))
  for _, cell in ipairs(opening) do
    file:write(rules:name(cell), " ")
  end
  file:close()

  local result = ttt.tournament {
    players = {
      { name = "plus", bot = ttt.bot(spec(offsets, 1, dither), { nodes = nodes }) },
      { name = "minus", bot = ttt.bot(spec(offsets, -1, dither), { nodes = nodes }) },
    },
    rules = rules,
    games = 2,
    openings = #opening > 0 and book or nil,
    seed = round,
  }
  local step = (result.players.plus.points - 1) * LEARNING_RATE * (1.1 - round / rounds)
  for name, offset in pairs(offsets) do
    weights[name] = weights[name] + step * offset
  end
  if round % 500 == 0 then io.stderr:write("round ", round, ": ", spec({}, 0, 0.5), "\n") end
end

os.remove(book)
print(spec({}, 0, 0.5))
