local ttt = require "tictactoe"

local FORMAT_1 = "tictactoe/1 rules=tictactoe moves=5,1 board=O../.X./..."

local function refuses(cause, line)
  local game, problem = ttt.load(line)
  assert.is_nil(game)
  assert.matches(cause, problem, 1, true)
end

describe("a saved game", function()
  it("is written in format 1, which stays readable", function()
    assert.equal(FORMAT_1, ttt.replay("5 1"):save())
    assert.same({ 5, 1 }, ttt.load(FORMAT_1):history())
    assert.same({ 5, 1 }, ttt.load("\239\187\191 " .. FORMAT_1 .. " \r\n"):history())
  end)

  it("keeps rules, position and history", function()
    local custom = { cells = 7, lines = { { 1, 2, 3 }, { 4, 5 } }, misere = true, first = "O" }
    for _, rules in ipairs { "misere", "connect4", "qubic", "gomoku-exact", "32,32,5", custom } do
      local _, game = ttt.play("random", "random", { rules = rules, seed = 1 })
      local loaded = assert(ttt.load(game:save()))
      assert.equal(game.rules, loaded.rules)
      assert.same({ game:key(), game:history() }, { loaded:key(), loaded:history() })
    end
  end)

  it("keeps a starting position apart from the moves after it", function()
    local game = ttt.parse "X.O/.X./..."
    game:play(9)
    local loaded = ttt.load(game:save())
    assert.equal(9, loaded:undo())
    assert.is_nil(loaded:undo())
    assert.equal(3, loaded:ply())
  end)

  it("never loads when cut short", function()
    for length = 0, #FORMAT_1 - 1 do
      assert.is_nil((ttt.load(FORMAT_1:sub(1, length))))
    end
  end)

  it("says why it cannot be read", function()
    refuses("not a saved game", "X.O/.X./...")
    refuses("saved in format 2", (FORMAT_1:gsub("/1", "/2")))
    refuses("move 1 does not agree", (FORMAT_1:gsub("5,1", "1,5")))
    refuses("cannot be read: unknown rules", (FORMAT_1:gsub("=tictactoe", "=chess")))
    refuses("at most 4 MiB", (" "):rep(4 * 1024 * 1024 + 1))
  end)
end)
