local explore = require "spec.support.explore"
local ttt = require "tictactoe"

local classic = ttt.bot "classic"

local function minimax(game, known)
  local key = game:key()
  if game:result() then return game:result() == "draw" and 0 or -1 end
  if not known[key] then
    local best = -1
    for _, cell in ipairs(game:moves()) do
      game:play(cell)
      best = math.max(best, -minimax(game, known))
      game:undo()
    end
    known[key] = best
  end
  return known[key]
end

local function against_every_reply(side)
  local results, losses = { X = 0, O = 0, draw = 0 }, {}
  explore.games(ttt.new(), function(game)
    local result = game:result()
    results[result] = results[result] + 1
    if result ~= side and result ~= "draw" then
      losses[#losses + 1] = table.concat(game:history())
    end
  end, function(game)
    return game:turn() == side and { classic(game) }
  end)
  return results, losses
end

describe("classic", function()
  it("scores the empty board", function()
    assert.equal("3 2 3 2 4 2 3 2 3", table.concat(ttt.new():scores(), " "))
  end)

  it("draws with itself", function()
    local full = { result = "draw", reason = "full", moves = { 5, 1, 9, 3, 2, 8, 7, 4, 6 } }
    assert.same(full, (ttt.play(classic, classic, { stop_dead = false })))
    assert.same(
      { result = "draw", reason = "dead", moves = { 5, 1, 9, 3, 2, 8, 7 } },
      (ttt.play(classic, classic))
    )
  end)

  it("never loses as X, and loses four games as O", function()
    assert.same({ X = 126, O = 0, draw = 52 }, (against_every_reply "X"))
    local results, losses = against_every_reply "O"
    assert.same({ X = 4, O = 402, draw = 179 }, results)
    assert.same({ "1593748", "3571968", "7531968", "9513748" }, losses)
  end)

  it("gives away the value in 252 of 4,520 positions, missing no win and four blocks", function()
    local known, counts, unblocked = {}, { all = 0, mistakes = 0, wins = 0, blocks = 0 }, {}
    local function count(name, happened)
      counts[name] = counts[name] + (happened and 1 or 0)
    end
    explore.positions(ttt.new(), function(game)
      local side = game:turn()
      if not side then return end
      local wins, blocks =
        ttt.set(game:threats(side)), ttt.set(game:threats(side == "X" and "O" or "X"))
      local cell, after = classic(game), game:clone()
      after:play(cell)
      unblocked[game:key()] = #wins == 0 and #blocks > 0 and not blocks:has(cell)
      count("all", true)
      count("mistakes", -minimax(after, known) < minimax(game, known))
      count("wins", #wins > 0 and not wins:has(cell))
      count("blocks", unblocked[game:key()])
    end)
    assert.same({ all = 4520, mistakes = 252, wins = 0, blocks = 4 }, counts)
    assert.is_true(unblocked[ttt.parse("OOX/X../OXX"):key()])
  end)

  it("takes any real weights, from a spec or a table", function()
    assert.equal(2, ttt.bot "classic:open=-0.5"(ttt.new()))
    assert.equal(1, ttt.bot("classic:open=5", { open = 0 })(ttt.new()))
  end)

  it("scores mirror-image cells exactly alike, whatever the fractions", function()
    local scores =
      ttt.replay("h8 h7 h9 h6", "gomoku"):scores { open = 0.1, own = 0.7, other = 1 / 3 }
    for cell, score in pairs(scores) do
      assert.equal(score, scores[cell + 14 - 2 * ((cell - 1) % 15)])
    end
  end)
end)
