local file = require "tictactoe.notation.file"
local ttt = require "tictactoe"

local function path_of(name)
  return assert(os.getenv "TICTACTOE_DATA", "set TICTACTOE_DATA to the data folder") .. "/" .. name
end

describe("public data #data", function()
  it("agrees with the label of each UCI board", function()
    local results = { X = 0, O = 0, draw = 0 }
    for line in io.lines(path_of "tictactoe/tic-tac-toe.data") do
      local result = assert(ttt.parse(line)):result()
      assert.equal(line:find "positive" ~= nil, result == "X", line)
      results[result] = results[result] + 1
    end
    assert.same({ X = 626, O = 316, draw = 16 }, results)
  end)

  it("gives the same UCI boards with and without the header", function()
    local plain = assert(file.positions(path_of "tictactoe/tic-tac-toe.data"))
    local headed = assert(file.positions(path_of "tictactoe/tic-tac-toe.csv"))
    assert.same({ 958, 958 }, { #plain, #headed })
    for i, position in ipairs(plain) do
      assert.equal(position.game:key(), headed[i].game:key())
    end
  end)

  it("agrees with each Exercism case #arena", function()
    local source = file.read(path_of "tictactoe/exercism-state-of-tic-tac-toe.json")
    local cases, count = {}, 0
    for _, group in ipairs(require("dkjson").decode(source).cases) do
      for _, case in ipairs(group.cases) do
        cases[case.reimplements or case.uuid] = case
      end
    end
    local STATES = { X = "win", O = "win", draw = "draw" }
    for _, case in pairs(cases) do
      local game = ttt.parse(case.input.board)
      local state = game and (STATES[game:result()] or "ongoing") or "impossible"
      assert.equal(case.expected.error and "impossible" or case.expected, state, case.description)
      count = count + 1
    end
    assert.equal(29, count)
  end)

  it("reads Gomocup opening files", function()
    local function openings(name)
      return assert(file.openings(path_of("gomoku/" .. name), "20,20,5"))
    end
    local piskvork = openings "piskvork_openings.txt"
    assert.same({ 41, { 211, 212, 272 } }, { #piskvork, piskvork[1] })
    assert.same({ 337, 335, 297, 295, 257, 255 }, openings("offset_freestyle_20x20.txt")[2])
    assert.same({ 44, 85, 106, 124 }, openings("pos_freestyle_20x20.txt")[1])
  end)

  it("reads scored Connect Four positions", function()
    for _, name in ipairs { "begin-hard", "end-easy" } do
      local positions = assert(file.positions(path_of("connect4/" .. name), "connect4"))
      assert.equal(1000, #positions)
      for _, position in ipairs(positions) do
        assert.equal(#position.text, position.game:ply())
      end
    end
  end)
end)
