local ttt = require "tictactoe"

describe("rules", function()
  it("have the known numbers of lines", function()
    local known = {
      tictactoe = 8,
      connect4 = 69,
      ["3,3,3,layers=3"] = 49,
      qubic = 76,
      gomoku = 572,
      ["2,2,1"] = 4,
    }
    for name, count in pairs(known) do
      assert.equal(count, #ttt.rules(name):lines(), name)
    end
    assert.equal(4, #ttt.rules():lines(5))
  end)

  it("are one object whatever form they came in", function()
    local rules = ttt.rules "connect4"
    for _, form in ipairs {
      "7,6,4,gravity",
      " 7, 6, 4, Gravity ",
      { width = 7, height = 6, k = 4, gravity = true },
      rules,
    } do
      assert.is_true(rawequal(rules, ttt.new(form).rules))
    end
    assert.equal("7,6,4,gravity,misere", tostring(ttt.rules "connect4,misere"))
  end)

  it("show their fields and refuse changes", function()
    local r = ttt.rules "4,3,2,layers=5,exact,first=O"
    assert.same(
      { 60, 4, 3, 2, 5, false, false, true, "O" },
      { r.cells, r.width, r.height, r.k, r.layers, r.gravity, r.misere, r.exact, r.first }
    )
    assert.error_matches(function()
      r.k = 3
    end, "cannot be changed")
  end)

  it("read custom lines back from their text", function()
    local rules = ttt.rules { cells = 7, lines = { { 3, 2, 1 }, ttt.set { 1, 4 } }, misere = true }
    assert.equal("cells=7,lines=1-2-3/1-4,misere", tostring(rules))
    assert.equal(rules, ttt.rules(tostring(rules)))
    assert.is_nil(rules.width)
  end)

  it("name cells from the top, or from the bottom under gravity", function()
    local plain, gravity, cube = ttt.rules(), ttt.rules "connect4", ttt.rules "qubic"
    assert.same({ 2, 2, "c3" }, { plain:cell "B1", plain:cell(2, 1), plain:name(9) })
    assert.same({ 36, 1, "a6" }, { gravity:cell "a1", gravity:cell(1, 1), gravity:name(1) })
    assert.same({ 38, "b2:3", 2, 2, 3 }, { cube:cell(2, 2, 3), cube:name(38), cube:coords(38) })
    assert.equal("af32", ttt.rules("32,32,5"):name(1024))
  end)

  it("give nil off the board", function()
    local rules = ttt.rules()
    for _, name in ipairs {
      "d1",
      "a0",
      "a4",
      "a",
      "1",
      "",
      "a1x",
      "a1\0",
      "a1:1",
      ("z"):rep(99) .. ("9"):rep(99),
    } do
      assert.is_nil(rules:cell(name), name)
    end
    assert.same(
      {},
      { rules:cell(0, 1), rules:cell(1, 4), rules:cell(1, 1, 2), (rules:cell(2 ^ 40, 1)) }
    )
  end)

  it("outlive every reference but their game's", function()
    local game = ttt.new("9,8,3"):clone()
    ttt.rules "8,9,3"
    collectgarbage()
    collectgarbage()
    assert.equal(72, #game:moves())
  end)
end)
