describe("the example #arena", function()
  local shell = require "spec.support.shell"

  local function run(name)
    local output, status, messages = shell.run(("%s lua/examples/%s"):format(shell.LUA, name))
    assert.equal(0, status, messages)
    return output
  end

  it("knockout.lua halves the field until one is left, with a bye for an odd one", function()
    local output = run "knockout.lua lines random classic:win=0 random classic"
    assert.equal(4, select(2, output:gsub(" beats ", "")))
    assert.matches("has a bye.*Champion: lines", output)
  end)

  it("swiss.lua pairs nobody twice", function()
    local output, met = run "swiss.lua", {}
    for a, b in output:gmatch "  (%S+) [%d.]+ %- [%d.]+ (%S+)" do
      assert.is_nil(met[a .. " " .. b] or met[b .. " " .. a])
      met[a .. " " .. b], met[#met + 1] = true, true
    end
    assert.equal(9, #met)
    assert.matches("Round 2\n  lines [^\n]* classic\n.*1%. classic: .*6%. random", output)
    assert.equal(2, select(2, run("swiss.lua lines random classic"):gsub("%(bye%)", "")))
  end)

  it("learner.lua gets better as it plays", function()
    local scores = {}
    for score in run("learner.lua"):gmatch "([%d.]+)%%" do
      scores[#scores + 1] = tonumber(score)
    end
    assert.is_true(scores[#scores] > scores[1] + 10)
  end)
end)
