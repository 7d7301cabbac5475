local shell = require "spec.support.shell"

describe("Ctrl-C", function()
  for name, call in pairs { perft = "ttt.perft(game, 30)", playouts = "ttt.playouts(game, 2^50)" } do
    it("stops " .. name, function()
      local output = shell.lua(([[
        local ttt = require "tictactoe"
        local game = ttt.new "gomoku"
        local signaller = io.popen "sleep 0.2; kill -INT $PPID"
        print(pcall(function() return %s, signaller end))
      ]]):format(call))
      assert.matches("^false.*interrupted!", output)
    end)
  end
end)
