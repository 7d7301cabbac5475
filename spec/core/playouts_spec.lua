local generate = require "spec.support.generate"
local ttt = require "tictactoe"

-- The exact chance of each result under random play.
local function chances(game, known)
  local key = game:key()
  if not known[key] then
    local sum, moves = { X = 0, O = 0, draw = 0 }, game:moves()
    if game:result() then sum[game:result()] = 1 end
    for _, cell in ipairs(moves) do
      game:play(cell)
      for result, chance in pairs(chances(game, known)) do
        sum[result] = sum[result] + chance / #moves
      end
      game:undo()
    end
    known[key] = sum
  end
  return known[key]
end

local function assert_near(expected, totals, n, label)
  assert.equal(n, totals.X + totals.O + totals.draw)
  for result, chance in pairs(expected) do
    local deviation = math.sqrt(math.abs(n * chance * (1 - chance)))
    assert.near(n * chance, totals[result], 5 * deviation + 1e-3, label)
  end
end

-- A game with few empty cells, reached by avoiding lines for as long as that is possible.
local function late_game(random, rules, empty)
  local game = ttt.new(rules)
  while game.rules.cells - game:ply() > empty do
    local quiet = ttt.set(game:moves()) - ttt.set(game:threats(game:turn()))
    if #quiet == 0 then return nil end
    game:play(generate.pick(random, quiet:cells()))
  end
  return game
end

describe("playouts", function()
  it("match the exact odds of 3×3, in small batches and large", function()
    local exact = { X = 737 / 1260, O = 121 / 420, draw = 8 / 63 }
    for result, chance in pairs(chances(ttt.new(), {})) do
      assert.near(exact[result], chance, 1e-12)
    end
    for _, n in ipairs { 0, 1, 2000, 2049, 5000000 } do
      assert_near(exact, ttt.playouts(ttt.new(), n, { seed = n }), n)
    end
  end)

  it("agree with the subset test under every kind of rules and win test", function()
    local cases = {
      "gomoku",
      "gomoku-exact",
      "12,12,9",
      "32,9,8,exact",
      "32,2,32,exact",
      "40,9,6",
      "12,9,5,gravity",
      "14,14,6,gravity",
      "8,8,5",
      "6,6,6,layers=6",
      "7,7,6,layers=7,exact",
      "4,4,4,layers=4,exact",
      "4,4,3,gravity,exact",
    }
    for seed = 1, 150 do
      cases[#cases + 1] = generate.rules(generate.random(seed), seed % 2 == 0 and 30 or 120)
    end
    local checked = 0
    for seed, rules in ipairs(cases) do
      local game = late_game(generate.random(seed), rules, 6)
      for _, n in ipairs(game and { 2000, 6000 } or {}) do
        assert_near(chances(game, {}), ttt.playouts(game, n, { seed = seed }), n, game:save())
        checked = checked + 1
      end
    end
    assert.is_true(checked > 150)
  end)

  it("match refereed random games on wide boards", function()
    for _, rules in ipairs {
      "gomoku-exact",
      "qubic",
      "10,8,4,gravity,misere",
      "6,6,4,layers=6",
      "33,5,4",
    } do
      local n, wins = 1500, 0
      for seed = 1, n do
        if ttt.play("random", "random", { rules = rules, seed = seed }).result == "X" then
          wins = wins + 1
        end
      end
      assert.near(
        wins / n,
        ttt.playouts(ttt.new(rules), 20000, { seed = 1 }).X / 20000,
        0.055,
        rules
      )
    end
  end)

  it("repeat from a seed, and leave the game alone", function()
    local game = ttt.replay("44", "connect4")
    assert.same(ttt.playouts(game, 999, { seed = 3 }), ttt.playouts(game, 999, { seed = 3 }))
    assert.are_not.same(
      ttt.playouts(game, 99999, { seed = 3 }),
      ttt.playouts(game, 99999, { seed = 4 })
    )
    assert.equal(2, game:ply())
    assert.same({ X = 5, O = 0, draw = 0 }, ttt.playouts(ttt.replay "1 4 2 5 3", 5))
  end)
end)
