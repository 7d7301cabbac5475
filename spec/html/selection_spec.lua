describe("the games of an HTML report #arena", function()
  local Selection = require "tictactoe.report.html.selection"

  local function select_from(count, describe_game)
    local selection = Selection.new()
    for number = 1, count do
      local x, o, result, reason = describe_game(number)
      selection:add { game = number, X = x, O = o, result = result, reason = reason or "line" }
    end
    return selection:finish()
  end

  it("are all of them while they are few", function()
    local games, scope = select_from(2000, function()
      return "a", "b", "X"
    end)
    assert.same({ 2000, "Every game is here." }, { #games, scope })
  end)

  it("keep a rare outcome among many, and say how they were chosen", function()
    local games, scope = select_from(50000, function(number)
      return "a", "b", number == 43210 and "O" or "X"
    end)
    assert.equal(43210, games[#games].game)
    assert.equal(1501, #games)
    assert.matches("1501 of the 50000 games: the first 1500 of each", scope)
  end)

  it("show every player and each of its forfeits in a large field", function()
    local games, scope = select_from(10000, function(number)
      local reason = number == 9999 and "time" or nil
      return "x" .. math.ceil(number / 100), "o" .. number % 100, "O", reason
    end)
    local players = {}
    for _, game in ipairs(games) do
      players[game.X] = game.reason
    end
    assert.same({ "line", "time" }, { players.x99, players.x100 })
    assert.is_true(#games < 2200)
    assert.matches("for every player", scope)
  end)
end)
