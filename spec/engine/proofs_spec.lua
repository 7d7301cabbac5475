local generate = require "spec.support.generate"
local ttt = require "tictactoe"

local ROUNDS = tonumber(os.getenv "FUZZ_ROUNDS") or 150

-- For the side to move: 100 - n wins on move n, n - 100 loses there, and 0 draws.
local function minimax(game, known)
  local key = game:key()
  if not known[key] then
    local side, best = game:turn(), -math.huge
    for _, cell in ipairs(game:moves()) do
      local result = game:play(cell)
      local value = result and (result == side and 100 or result == "draw" and 0 or -100)
        or -minimax(game, known)
      best = math.max(best, value > 0 and value - 1 or value < 0 and value + 1 or 0)
      game:undo()
    end
    known[key] = best
  end
  return known[key]
end

local function truth(game)
  local value, side = minimax(game, {}), game:turn()
  if value == 0 then return "draw" end
  return value > 0 and side or (side == "X" and "O" or "X"), 100 - math.abs(value)
end

-- A random game with at most `empty` cells left, if random play gets that far.
local function endgame(random, most_cells, empty)
  while true do
    local rules = ttt.rules(generate.rules(random, most_cells))
    local game = generate.game(random, rules, math.max(0, rules.cells - random(2, empty)))
    if rules.cells - game:ply() <= empty then return game end
  end
end

local function result_after(game, cell, solve)
  local next = game:clone()
  local result = next:play(cell)
  if result then return result, 1 end
  local later, plies = solve(next)
  return later, plies and plies + 1
end

local function assert_line_is_legal(game, cell, report)
  assert.equal(cell, report.line[1])
  local copy = game:clone()
  for _, move in ipairs(report.line) do
    copy:play(move)
  end
end

describe("on random rules of every kind,", function()
  it("search finds the quickest win or slowest loss once it reaches the end", function()
    local random, bot = generate.random(1), ttt.bot "search:seed=1"
    for _ = 1, ROUNDS do
      local game = endgame(random, 30, 8)
      local cell, report = bot(game)
      local result, plies = truth(game)
      local after, plies_after = result_after(game, cell, truth)
      assert.same({ result, plies, result }, { report.result, report.plies, after }, game:save())
      if plies then assert.equal(plies, plies_after, game:save()) end
      assert_line_is_legal(game, cell, report)
    end
  end)

  it("mcts proves the result of a small game, and keeps it", function()
    local random, bot = generate.random(2), ttt.bot "mcts:seed=1,nodes=1000000,exploration=10"
    for _ = 1, ROUNDS do
      local game = endgame(random, 80, 6)
      local cell, report = bot(game)
      local result, plies = truth(game)
      assert.same(
        { result, result },
        { report.result, (result_after(game, cell, truth)) },
        game:save()
      )
      assert.is_true(not plies or report.plies >= plies, game:save())
      assert_line_is_legal(game, cell, report)
    end
  end)

  it("whatever is claimed on a short budget is true", function()
    local random, claims = generate.random(3), 0
    local specs = {
      "search:depth=1",
      "search:depth=3",
      "search:nodes=60",
      "search:nodes=3000",
      "mcts:nodes=300",
    }
    for round = 1, 2 * ROUNDS do
      local rules = ttt.rules(generate.rules(random, 25))
      local game =
        generate.game(random, rules, random(math.max(0, rules.cells - 17), rules.cells - 1))
      local result, plies = ttt.solve(game, { nodes = 100000 })
      for _, spec in ipairs(result and specs or {}) do
        local cell, report = ttt.bot(spec, { seed = round })(game)
        assert_line_is_legal(game, cell, report)
        if report.result then
          claims = claims + 1
          local context = spec .. " " .. game:save()
          assert.same(
            { result, result },
            { report.result, (result_after(game, cell, ttt.solve)) },
            context
          )
          assert.is_true(not report.plies or report.plies >= plies, context)
        end
      end
    end
    assert.is_true(claims > ROUNDS)
  end)

  it("a weak level's line stops where the game does", function()
    local random, bot = generate.random(5), ttt.bot "search:skill=0.4"
    for seed = 1, 2000 do
      local game = generate.game(random, "5,5,4", 14)
      assert_line_is_legal(game, bot(game, { seed = seed }))
    end
  end)

  it("every bot plays legal moves on large boards, at any budget", function()
    local random = generate.random(4)
    for round = 1, ROUNDS do
      local rules = ttt.rules(generate.rules(random, 300))
      local game = generate.game(random, rules, random(0, rules.cells - 1))
      for _, spec in ipairs { "search", "mcts", "easy", "medium" } do
        local options = { seed = round, nodes = random(1, 300), memory = random(0, 1) }
        assert_line_is_legal(game, ttt.bot(spec, options)(game))
      end
    end
  end)
end)

describe("a win that search announces on a large board", function()
  local boards = { "gomoku", "gomoku-exact", "12,12,4", "5,5,4,layers=5", "16,12,5,gravity" }
  for _, rules in ipairs(boards) do
    it("comes in time under " .. rules, function()
      local strong, weak, announced = ttt.bot "search:nodes=3000", ttt.bot "search:nodes=300", 0
      for seed = 1, 3 do
        local game, winner, last_ply = ttt.new(rules), nil, nil
        while not game:result() do
          local cell, report = ((winner or game:turn() == "X") and strong or weak)(
            game,
            { seed = seed }
          )
          if not winner and report.plies and report.plies <= 9 then
            winner, last_ply, announced = report.result, game:ply() + report.plies, announced + 1
          end
          game:play(cell)
        end
        if winner then
          assert.equal(winner, game:result(), game:save())
          assert.is_true(game:ply() <= last_ply, game:save())
        end
      end
      assert.is_true(announced > 0)
    end)
  end
end)

describe("search, on custom lines that crowd one cell,", function()
  it("does not take many near wins for a win", function()
    local lines = {}
    for cell = 3, 600 do
      lines[#lines + 1] = { 1, 2, cell }
    end
    local _, report =
      ttt.bot "search:nodes=5000,seed=1"(ttt.replay({ 1, 3 }, { cells = 600, lines = lines }))
    assert.same({ "X", 3, 2 }, { report.result, report.plies, report.line[1] })
  end)
end)
