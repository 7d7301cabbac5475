local shell = require "spec.support.shell"

local CALLS = { perft = "ttt.perft(game, 30)", playouts = "ttt.playouts(game, 2^50)" }

describe("Ctrl-C", function()
  for name, call in pairs(CALLS) do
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
