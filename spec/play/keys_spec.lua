describe("keys #arena", function()
  local keys = require "tictactoe.cli.play.keys"

  it("are read from characters, controls and both kinds of arrow sequence", function()
    local pressed = {}
    assert.equal("", keys.decode("é5\r\27[A\27OD\27[1;5C\27[15~\1\127", pressed))
    assert.same({ "é", "5", "enter", "up", "left", "right", "backspace" }, pressed)
  end)

  it("wait for the rest of a sequence", function()
    local pressed = {}
    keys.decode(keys.decode("a\27[", pressed) .. "B", pressed)
    assert.same({ "a", "down" }, pressed)
  end)
end)
