local explore = require "spec.support.explore"
local ttt = require "tictactoe"

describe("3×3", function()
  it("has 255,168 games", function()
    local results = { X = 0, O = 0, draw = 0 }
    explore.games(ttt.new(), function(game)
      results[game:result()] = results[game:result()] + 1
    end)
    assert.same({ X = 131184, O = 77904, draw = 46080 }, results)
  end)

  it("has 5,478 positions, 765 up to symmetry, 958 finished and 120 dead early", function()
    local count, classes, seen, finished, dead = 0, 0, {}, {}, {}
    explore.positions(ttt.new(), function(game)
      local class, result = game:canonical(), game:result()
      count, classes, seen[class] = count + 1, classes + (seen[class] and 0 or 1), true
      if result then
        finished[result] = (finished[result] or 0) + 1
      elseif game:dead() then
        dead[game:ply()] = (dead[game:ply()] or 0) + 1
      end
    end)
    assert.same({ 5478, 765 }, { count, classes })
    assert.same({ X = 626, O = 316, draw = 16 }, finished)
    assert.same({ [6] = 8, [7] = 32, [8] = 80 }, dead)
    assert.is_true(ttt.parse(".OX/X.O/OX."):dead())
  end)

  it("can be won on two lines at once", function()
    local lines = ttt.parse("XXX/XOO/XOO"):winning_lines()
    assert.same({ { 1, 2, 3 }, { 1, 4, 7 } }, { lines[1]:cells(), lines[2]:cells(), lines[3] })
  end)

  it("prints as a board", function()
    assert.equal("  a b c\n1 O . .\n2 . X .\n3 . . .", tostring(ttt.replay { 5, 1 }))
  end)
end)

describe("connect4", function()
  it("has the known perft counts", function()
    for depth, count in ipairs { 7, 49, 343, 2401, 16807, 117649, 823536, 5673234, 39394572 } do
      assert.equal(count, ttt.perft(ttt.new "connect4", depth))
    end
    assert.same({ 1, 0 }, { ttt.perft(ttt.new(), 0), ttt.perft(ttt.new(), 10) })
  end)

  it("has the known numbers of positions", function()
    local counts = {}
    explore.positions(ttt.new "connect4", function(game)
      counts[game:ply() + 1] = (counts[game:ply() + 1] or 0) + 1
    end, 8)
    assert.same({ 1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275 }, counts)
  end)

  it("sees wins at the edges, and none that wrap", function()
    for moves, result in pairs {
      ["4343434"] = "X",
      ["76655454414"] = "X",
      ["112244553"] = "X",
      ["212111171"] = false,
      ["211131416572345677654327654322345677654321"] = "O",
    } do
      assert.equal(result or nil, ttt.replay(moves, "connect4"):result(), moves)
    end
  end)

  it("lands a mark on top of its column", function()
    local game = ttt.replay("1111112", "connect4")
    assert.same({ nil, 30, 38 }, { game:landing(1), game:landing(2), game:landing(3) })
  end)
end)

describe("a game", function()
  it("counts six in a row in gomoku, but not in gomoku-exact", function()
    local moves = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8"
    assert.equal("X", ttt.replay(moves, "gomoku"):result())
    assert.is_nil(ttt.replay(moves, "gomoku-exact"):result())
  end)

  it("is independent of its clone", function()
    local game = ttt.replay { 5, 1 }
    local copy = game:clone()
    copy:play(9)
    game:reset()
    assert.same({ {}, { 5, 1, 9 }, "X" }, { game:history(), copy:history(), game:turn() })
  end)

  it("takes back only moves that it saw", function()
    local game = ttt.parse "X.O/.../..."
    game:play(5)
    assert.same({ 5, nil, 2 }, { game:undo(), game:undo(), game:ply() })
  end)

  it("keeps its key from one release to the next, and apart from other rules", function()
    assert.equal("354051983c5a8406:....X....", ttt.replay({ 5 }):key())
    assert.are_not.equal(ttt.new():key(), ttt.new("misere"):key())
  end)
end)
