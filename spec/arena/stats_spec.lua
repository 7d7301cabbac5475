describe("statistics #arena", function()
  local core = require "tictactoe.core"
  local generate = require "spec.support.generate"
  local stats = require "tictactoe.arena.stats"
  local verdict = require "tictactoe.arena.verdict"

  it("give the published log-likelihood ratios", function()
    assert.near(-1.57, stats.llr({ 21184, 40708, 21404 }, 0.5, 2.5), 0.01)
    assert.near(0.92, stats.llr({ 36027, 68692, 36433 }, 0, 2, "normalized"), 0.01)
    assert.near(-3.07, stats.llr({ 223, 9863, 21279, 10037, 246 }, 0.5, 2.5), 0.01)
    assert.near(2.25, stats.llr({ 365, 16618, 36229, 16974, 390 }, 0, 2, "normalized"), 0.01)
    assert.near(2.95, stats.llr({ 759, 1863, 880 }, 0, 5), 0.01)
  end)

  it("give the published Elo, margin and likelihood of superiority", function()
    for _, case in ipairs {
      { { 96, 111, 136 }, 40.70, 30.43, 0.9960, 0.01 },
      { { 332, 433, 498, 333, 334 }, -8.64, 10.33, 0.0505, 0.01 },
      { { 759, 1863, 880 }, 12.0, 7.9, 0.9986, 0.05 },
    } do
      local estimate = stats.estimate(case[1])
      assert.near(case[2], estimate.elo, case[5])
      assert.near(case[3], (estimate.elo_high - estimate.elo_low) / 2, case[5])
      assert.near(case[4], estimate.los, 0.0001)
    end
  end)

  it("stop at an LLR of 2.94", function()
    assert.equal("H1", (verdict.decide(verdict.parse "0,5", { 759, 1863, 880 })))
    assert.is_nil((verdict.decide(verdict.parse "0,5", { 759, 1863, 879 })))
    assert.equal("H0", (verdict.decide(verdict.parse "0.5,2.5", { 223, 9863, 21279, 10037, 246 })))
  end)

  it("stay finite, with room for doubt, at 6-0 and at all draws", function()
    for score, sign in pairs { [2] = 1, [1] = 0 } do
      local tally = core.tally({ 1 }, { 2 }, 6, 3)
      for index = 0, 5 do
        tally:add(1, index, index % 2 == 0 and score or 2 - score, {})
      end
      local elo, margin = tally:ratings(2)
      assert.near(230 * sign, elo[1], 30)
      assert.is_true(margin[1] > 30 and margin[1] < 500)
      local estimate = stats.estimate { select(5, tally:counts(1)) }
      assert.is_true(-1e3 < estimate.elo_low and estimate.elo_low < estimate.elo)
      assert.is_true(estimate.elo < estimate.elo_high and estimate.elo_high < 1e3)
    end
  end)

  -- X's score in half points. Its mean over both colours is what the Elo gap predicts.
  local function simulate(random, gap, draws, first_move)
    local mean = 1 / (1 + 10 ^ (-gap / 400))
    mean = mean + first_move * math.min(mean, 1 - mean)
    local draw, roll = 2 * draws * math.min(mean, 1 - mean), random(0, 999999) / 1e6
    return roll < draw and 1 or roll < mean + draw / 2 and 2 or 0
  end

  for name, world in pairs {
    ["two players"] = { elo = { 50, -50 }, games = 100, draws = 0.3, first_move = 0, runs = 500 },
    ["mostly draws"] = {
      elo = { 20, 0, -20 },
      games = 100,
      draws = 0.8,
      first_move = 0,
      runs = 200,
    },
    ["a big first move"] = {
      elo = { 150, 0, -50, -100 },
      games = 40,
      draws = 0.2,
      first_move = 0.7,
      runs = 200,
    },
    ["a wide field"] = {
      elo = { 400, 250, 100, 50, 0, -150, -250, -400 },
      games = 10,
      draws = 0.3,
      first_move = 0.3,
      runs = 150,
    },
  } do
    it("cover the true rating about 95% of the time: " .. name, function()
      local random, truth, first, second, covered = generate.random(#name), world.elo, {}, {}, 0
      for a = 1, #truth do
        for b = a + 1, #truth do
          first[#first + 1], second[#second + 1] = a, b
        end
      end
      for _ = 1, world.runs do
        local tally = core.tally(first, second, world.games, world.games)
        for pairing = 1, #first do
          local gap = truth[first[pairing]] - truth[second[pairing]]
          for index = 0, world.games - 1 do
            tally:add(
              pairing,
              index,
              simulate(random, index % 2 == 0 and gap or -gap, world.draws, world.first_move),
              {}
            )
          end
        end
        local elo, margin = tally:ratings(#truth)
        for i = 1, #truth do
          covered = covered + (math.abs(elo[i] - truth[i]) <= margin[i] and 1 or 0)
        end
      end
      assert.near(0.95, covered / world.runs / #truth, 0.025)
    end)
  end

  it("say stronger or weaker only with reason", function()
    local function answer(test, counts)
      return verdict.judge(test and verdict.parse(test) or verdict.DEFAULT_TEST, counts).verdict
    end
    assert.equal("stronger", answer(nil, { 5, 20, 50, 60, 30 }))
    assert.equal("weaker", answer(nil, { 30, 60, 50, 20, 5 }))
    assert.equal("undecided", answer(nil, { 0, 0, 0, 0, 1 }))
    assert.equal("undecided", answer(nil, { 0, 0, 0, 0, 0 }))
    assert.equal("undecided", answer("0,10", { 500, 1000, 2000, 1000, 490 }))
    assert.equal("undecided", answer("-20,0", { 490, 1000, 2000, 1000, 500 }))
    assert.equal("weaker", answer("0,10", { 30, 60, 50, 20, 5 }))
  end)
end)
