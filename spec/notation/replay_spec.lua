local ttt = require "tictactoe"

local function plays(expected, moves, rules, options)
  local game, problem = ttt.replay(moves, rules, options)
  assert.is_nil(problem)
  assert.same(expected, game:history())
end

local function refuses(cause, moves, rules, options)
  local game, problem = ttt.replay(moves, rules, options)
  assert.is_nil(game)
  assert.matches(cause, problem, 1, true)
end

describe("ttt.replay", function()
  it("reads cells and names, however they are separated", function()
    for _, moves in ipairs {
      { 5, 1, 9 },
      { "b2", "A1", 9 },
      "5 1 9",
      "519",
      "5,1,9",
      "5-1-9",
      "[5, 1, 9]\r\n",
      "b2 a1 c3",
      "B2;A1;C3",
      "b2a1c3",
    } do
      plays({ 5, 1, 9 }, moves)
    end
    plays({}, "")
    plays({}, {})
    plays({ 5, 1, 9, 3 }, "5,1 9,3")
    plays({ 12 }, "12", "4,4,4")
    plays({ 146, 145, 129 }, "k10j10i9", "gomoku")
    plays({ 38, 1 }, "b2:3a1:1", "qubic")
    plays({ 27 }, "aa1", "32,32,5")
  end)

  it("reads numbers in text as columns under gravity, and those in an array as cells", function()
    plays({ 39, 32, 40, 38 }, "4453", "connect4")
    plays({ 39, 32, 40, 38 }, "4,4,5,3", "connect4")
    plays({ 39, 32, 40, 38 }, "d1 d2 e c", "connect4")
    plays({ 39, 32, 40, 38 }, { 39, 32, 40, 38 }, "connect4")
    plays({ 39, 32, 40, 38 }, "3342", "connect4", { base = 0 })
    plays({ 48, 37 }, "12 1", "12,4,4,gravity")
    refuses("move 7: column 4 is full", "4444444", "connect4")
    refuses("move 2: column 8 is off the board", "48", "connect4")
    refuses("cell 4 would float", { 4 }, "connect4")
  end)

  it("reads pairs with a negative number as offsets from the centre", function()
    plays({ 159, 137 }, "8,-3, 6,-4", "20,20,5")
  end)

  it("reads other pairs only by option, and names it", function()
    for _, moves in ipairs {
      "1,2 3,1",
      "(1, 2) (3, 1)",
      "1,2, 3,1",
      "1 2\n3 1",
      { { 1, 2 }, { 3, 1 } },
    } do
      refuses("coords=row,column", moves)
      plays({ 2, 7 }, moves, nil, { coords = "row,column" })
      plays({ 4, 3 }, moves, nil, { coords = "x,y" })
    end
    refuses("coords=cells", "1,2")
    plays({ 1, 2 }, "1,2", nil, { coords = "cells" })
    plays({ 113, 114 }, "0,0, 1,0", "gomoku", { coords = "offset" })
    plays({ 2 }, "1,0", nil, { coords = "x,y", base = 0 })
    refuses("move 2 is not a pair", "1,2 3", nil, { coords = "x,y" })
    refuses("4,1 is off the board", "4,1", nil, { coords = "x,y" })
  end)

  it("reads other numberings only by option", function()
    refuses("base=0", "4 0 8")
    refuses("base=0", { 4, 0, 8 })
    plays({ 5, 1, 9 }, "408", nil, { base = 0 })
    plays({ 1, 9 }, { 7, 3 }, nil, { numpad = true })
    plays({ 5, 2 }, "2 4", "4,3,3", { column_major = true })
  end)

  it("says which move is wrong and why", function()
    refuses("move 2: cell 5 is already taken", { 5, 5 })
    refuses("move 2: b2 is already taken", "b2 b2")
    refuses("move 2: there is no cell 12", "5 12")
    refuses("move 1: there is no cell 1.5", { 1.5 })
    refuses('move 1: "d4" is not a cell', "d4")
    refuses("move 6: the game is already over", "142536")
    refuses("move 2: expected a cell, got nil", { 5, [3] = 9 })
    refuses('key "moves"', { moves = { 5 } })
    refuses("longer than 65536 bytes", ("5 "):rep(40000))
  end)

  it("raises on misuse", function()
    assert.error_matches(function()
      ttt.replay(519)
    end, "moves must be a string or a table, got 519")
  end)
end)
