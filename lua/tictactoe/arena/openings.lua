-- The opening book of a tournament. Pair n of every pairing starts from opening n, round and round.
-- No position is in it twice, so that two games from one position are known to be a repeat.
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local uv = require "luv"

local openings = {}

openings.MAX = 1 << 20
local MAX_RANDOM = 1 << 16
local PATIENCE = 1000 -- tries without a new position, after which there are taken to be no more
local ENOUGH_VARIETY = 1000
local SALT = 0 -- games are numbered from 1, so no game has this seed

---@param rules tictactoe.Rules
---@param plies integer
---@param wanted integer
---@param seed integer
---@return integer[][]
local function at_random(rules, plies, wanted, seed)
  local choose, game = core.policy("random", { seed = core.mix(seed, SALT) }), core.new(rules)
  local book, known, misses = {}, {}, 0
  while #book < wanted and misses < PATIENCE do
    game:reset()
    while game:ply() < plies and not game:result() do
      game:play(choose(game))
    end
    misses = misses + 1
    local key = game:key()
    if not known[key] and not game:result() and not game:dead() then
      book[#book + 1], known[key], misses = game:history(), true, 0
    end
  end
  if #book == 0 then
    check.fail("openings: no game is still open after %d random moves; ask for fewer", plies)
  end
  return book
end

---@param path string
---@param rules tictactoe.Rules
---@param wanted integer
---@return integer[][]
local function from_file(path, rules, wanted)
  local listed, message = require("tictactoe.notation.file").openings(path, rules)
  if not listed then check.fail("%s", message) end
  ---@cast listed -nil
  local book, known = {}, {}
  for _, moves in ipairs(listed) do
    local key = openings.play(core.new(rules), moves):key()
    if not known[key] and #book < wanted then
      book[#book + 1], known[key] = moves, true
    end
  end
  return book
end

---@param game tictactoe.Game
---@param moves integer[]
---@return tictactoe.Game
function openings.play(game, moves)
  for i = 1, #moves do
    game:play(moves[i])
  end
  return game
end

---Random openings just long enough to vary the games, as far as the board has room.
---@param rules tictactoe.Rules
---@return string
function openings.default(rules)
  local choices, plies = #core.new(rules):moves(), 0
  while choices ^ plies < ENOUGH_VARIETY and plies + 2 <= rules.cells // 4 do
    plies = plies + 2
  end
  return "random:" .. plies
end

---@param choice string? "random:PLIES", "none" or a path
---@param rules tictactoe.Rules
---@param games integer for each pairing
---@param seed integer
---@return integer[][] # empty when games start from the empty board
function openings.book(choice, rules, games, seed)
  if choice == nil or choice == "none" or choice == "random:0" then return {} end
  local wanted = (games + 1) // 2
  local is_path = choice ~= "random" and not choice:find "^random:"
  if is_path and (uv.fs_stat(choice) or not tonumber(choice)) then
    return from_file(choice, rules, math.min(wanted, openings.MAX))
  end
  local plies = tonumber(choice:match "^random:%s*(%d+)$" or "")
  if not plies or plies >= rules.cells then
    check.fail(
      "openings must be a file or random:PLIES, with PLIES below %d, got %s",
      rules.cells,
      check.describe(choice)
    )
  end
  return at_random(rules, plies --[[@as integer]], math.min(wanted, MAX_RANDOM), seed)
end

return openings
