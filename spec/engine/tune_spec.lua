local shell = require "spec.support.shell"
local ttt = require "tictactoe"

describe("the example tune.lua #arena", function()
  it("moves the chosen weights, and prints a spec that plays", function()
    local output, status = shell.run(shell.LUA .. " lua/examples/tune.lua 9,9,5 30 100 ^attack_")
    assert.equal(0, status)
    local spec, changed = output:match "[^\n]+", 0
    local defaults = require("tictactoe.bots.search").weights()
    for name, weight in spec:gmatch "([%w_]+)=([-%d]+)" do
      assert.matches("^attack_", name)
      if tonumber(weight) ~= defaults[name] then changed = changed + 1 end
    end
    assert.is_true(changed > 0)
    assert.equal("draw", ttt.play(spec, spec).result)
  end)
end)
