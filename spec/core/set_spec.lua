local ttt = require "tictactoe"

describe("a set", function()
  local a, b = ttt.set { 1, 64, 65 }, ttt.set { 1024, 65, 2 }

  it("has union, intersection and difference", function()
    assert.same({ 1, 2, 64, 65, 1024 }, (a + b):cells())
    assert.same({ 65 }, (a * b):cells())
    assert.same({ 1, 64 }, (a - b):cells())
  end)

  it("compares by its members", function()
    assert.is_true(a == ttt.set { 65, 64, 1, 1 })
    assert.is_true(a * b <= a and a <= a and a * b < a and ttt.set() <= b)
    assert.is_false(a <= b or b <= a or a < a or a == b or a == ttt.new())
  end)

  it("counts, tests, walks and prints its members", function()
    local walked = {}
    for cell in b:each() do
      walked[#walked + 1] = cell
    end
    assert.same({ 2, 65, 1024 }, walked)
    assert.same({ 3, true, false }, { #b, b:has(1024), b:has(1) })
    assert.same({ "{1, 64, 65}", "{}" }, { tostring(a), tostring(ttt.set {}) })
  end)
end)
