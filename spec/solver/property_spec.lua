local generate = require "spec.support.generate"
local minimax = require "spec.support.minimax"
local ttt = require "tictactoe"

local TINY = 0.002

-- A game with `left` empty cells, or fewer on a small board; nil if it could not get that far.
-- Moves that leave a threat are avoided where possible, or most games would be won at once.
local function late_game(random, rules, left)
  local game = ttt.new(rules)
  while game.rules.cells - game:ply() > left do
    local moves, side = game:moves(), game:turn()
    for try = 1, 13 do
      if try == 13 then return nil end
      local result = game:play(generate.pick(random, moves))
      if not result and (try > 6 or game.rules.misere or not game:threats(side)[1]) then break end
      game:undo()
    end
  end
  return game
end

local function assert_agrees(solver, game, known)
  local where = game:save()
  local value, values = minimax.value(game, known), minimax.analyse(game, known)
  assert.equal(value.result, solver:solve(game, { weak = true }), where)
  assert.same({ value.result, value.plies }, { solver:solve(game) }, where)
  assert.same(values, solver:analyse(game), where)
end

-- Follows a few moves of each game with one solver, so that its table is reused.
local function assert_all_agree(seeds, options, make_game)
  local checked = 0
  for seed = seeds[1], seeds[2] do
    local random, known, solver = generate.random(seed), {}, ttt.solver(options)
    local game = make_game(random)
    for _ = 1, game and 3 or 0 do
      assert_agrees(solver, game, known)
      checked = checked + 1
      if game:play(generate.pick(random, game:moves())) then break end
    end
  end
  assert.is_true(checked > seeds[2] - seeds[1])
end

local function any_rules(most_cells)
  return function(random)
    local rules = generate.rules(random, most_cells)
    return late_game(random, rules, rules.gravity and 9 or 7)
  end
end

describe("the solver agrees with plain minimax", function()
  it("on small random rules", function()
    assert_all_agree({ 1, 150 }, {}, any_rules(20))
  end)

  it("with a tiny table", function()
    assert_all_agree({ 151, 250 }, { memory = TINY }, any_rules(20))
  end)

  it("late in games on boards of several words", function()
    assert_all_agree({ 251, 290 }, {}, function(random)
      local rules = { width = random(8, 14), height = random(7, 12), k = random(5, 7) }
      rules.gravity, rules.misere, rules.exact =
        random(1, 2) == 1, random(1, 4) == 1, random(1, 4) == 1
      return late_game(random, rules, 7)
    end)
  end)

  it("under gravity, where it reasons about zugzwang", function()
    assert_all_agree({ 291, 370 }, { memory = TINY }, function(random)
      local rules = { width = random(3, 9), height = random(3, 8), k = 4, gravity = true }
      rules.width = math.max(rules.width, 4)
      return late_game(random, rules, 12)
    end)
  end)

  -- Every line runs through cell 1, so once X has that, O can only defend.
  it("where one side only defends, as pairings and zones assume", function()
    assert_all_agree({ 421, 450 }, {}, function(random)
      local lines = {}
      for i = 1, random(4, 12) do
        local line = ttt.set { 1 }
        for _ = 1, random(3, 4) do
          line = line + ttt.set { random(2, 9) }
        end
        lines[i] = line
      end
      return ttt.replay({ 1 }, { cells = 9, lines = lines, misere = random(1, 4) == 1 })
    end)
  end)

  it("with two threads #threads", function()
    assert_all_agree({ 371, 420 }, { threads = 2, memory = TINY }, any_rules(20))
  end)
end)

-- Too long for minimax in Lua, but long enough that the threads start and the table overflows.
describe("longer solves", function()
  local CASES = {
    { "5,4,4,gravity", 20 },
    { "connect4", 28 },
    { "9,7,4,gravity", 24 },
    { "6,5,5,gravity", 20 },
    { "4,4,3,misere", 13 },
    { "5,5,4,exact", 19 },
    { "5,5,4", 22 },
    { "5,4,3,gravity,misere", 18 },
  }

  local function assert_same_answers(options)
    for seed, case in ipairs(CASES) do
      local random = generate.random(seed)
      local game
      repeat
        game = late_game(random, case[1], case[2])
      until game
      assert.same(ttt.analyse(game), ttt.analyse(game, options), game:save())
    end
  end

  it("give the same answers in a small table", function()
    assert_same_answers { memory = 0.05 }
  end)

  it("give the same answers on several threads #threads", function()
    assert_same_answers { threads = 3, memory = 0.25 }
  end)
end)
