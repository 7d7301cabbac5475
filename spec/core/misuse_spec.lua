local ttt = require "tictactoe"

local function refused(message, action, ...)
  local ok, raised = pcall(action, ...)
  assert.is_false(ok, message)
  assert.matches(message, raised, 1, true)
end

describe("misuse", function()
  it("of a move is named, and changes nothing", function()
    local game = ttt.replay { 5 }
    local key = game:key()
    for message, cell in pairs {
      ["from 1 to 9, got 0"] = 0,
      ["from 1 to 9, got 10"] = 10,
      ["got 1.5"] = 1.5,
      ['got "1"'] = "1",
      ["got a table"] = {},
      ["got true"] = true,
      ["got 4294967297"] = 4294967297,
      ["got inf"] = math.huge,
      ["cell 5 is already taken"] = 5,
    } do
      refused(message, game.play, game, cell)
      local legal, reason = game:can_play(cell)
      assert.is_false(legal)
      assert.matches(message, reason, 1, true)
    end
    refused("got nil", game.play, game)
    refused("self must be a game, got 1 (call methods with a colon)", game.play, 1)
    refused("self must be a game", game.play, ttt.set { 1 }, 1)
    refused("self must be a game", game.play, io.stdout, 1)
    assert.equal(key, game:key())
    refused("the game is over", game.play, ttt.replay "1 4 2 5 3", 9)
    refused("cell 4 would float", game.play, ttt.new "connect4", 4)
  end)

  it("of rules is named", function()
    local many = {}
    for i = 1, 16385 do
      many[i] = { 1 }
    end
    for message, form in pairs {
      ["at most 1024 cells, got 1056"] = "33,32,5",
      ["k = 4 does not fit"] = "3,3,4",
      ["gravity needs a flat board"] = "4,4,4,layers=2,gravity",
      ['did you mean "connect4"?'] = "conect4",
      ['did you mean "gravity"?'] = "4,4,4,gravtiy",
      ['did you mean "width"?'] = { widht = 4 },
      ['"width,height,k", got "4,4"'] = "4,4",
      ["width must be a whole number from 1 to 1024, got 2.5"] = { width = 2.5 },
      ["height must be a whole number"] = "3,99999999999999999999,3",
      ['first must be "X" or "O", got "Z"'] = "3,3,3,first=Z",
      ["lines is empty"] = { cells = 3, lines = {} },
      ["line 1 has no cells"] = { cells = 3, lines = { {} } },
      ["line 2 lists a cell twice"] = { cells = 3, lines = { { 1 }, { 2, 2 } } },
      ["each cell of line 1 must be a whole number from 1 to 3, got 4"] = {
        cells = 3,
        lines = { { 4 } },
      },
      ["at most 16384 lines"] = { cells = 3, lines = many },
      ["cells must be"] = { lines = { { 1 } } },
      ['unknown option "gravity"'] = { cells = 3, lines = { { 1 } }, gravity = true },
      ["got 4"] = 4,
      ["got false"] = false,
    } do
      refused(message, ttt.new, form)
    end
  end)

  it("of the other calls is named", function()
    local game = ttt.new()
    refused('side must be "X" or "O", got "x"', game.marks, game, "x")
    refused("landing needs rules with gravity", game.landing, game, 1)
    refused("cell must be a whole number from 1 to 1024, got 1025", ttt.set, { 1025 })
    refused("right operand must be a set, got 1", function()
      return ttt.set() + 1
    end)
    refused("depth must be a whole number", ttt.perft, game, -1)
    refused('did you mean "seed"?', ttt.playouts, game, 1, { sede = 1 })
    refused("seed must be a whole number below 2^53", ttt.playouts, game, 1, { seed = 2 ^ 53 })
    refused("win must be a finite number, got inf", game.scores, game, { win = math.huge })
    refused('did you mean "classic"?', ttt.bot, "clasic")
    refused('unknown option "win"', ttt.bot, "random:win=1")
    refused("the game is over", ttt.bot "lines", ttt.replay "1 4 2 5 3")
    refused("context must be a table, got 3", ttt.bot "random:seed=1", game, 3)
  end)

  if jit then
    it("of LuaJIT is named", function()
      refused("ttt.tournament needs Lua 5.4", ttt.tournament, { players = { "random", "lines" } })
      refused("an outside engine needs Lua 5.4", ttt.bot, "brain:engine")
    end)
  end

  it("points at the caller's line", function()
    refused("misuse_spec.lua:", function()
      ttt.new "nonsense"
    end)
  end)
end)
