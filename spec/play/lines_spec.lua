describe("tictactoe play in a pipe #arena", function()
  local folder

  before_each(function()
    folder = require("spec.support.arena").folder()
  end)

  after_each(function()
    folder:remove()
  end)

  local function play(flags, entries)
    folder:write("entries", table.concat(entries or {}, "\n"))
    return folder:run("play " .. flags .. " <entries")
  end

  local function shows(wanted, output)
    assert.matches(wanted, output, 1, true)
  end

  it("plays two people to a win, in plain text", function()
    local output, status = play("--o human", { "1", "B1\r", " 4 ", "5", "a3" })
    shows("1 X O .\n2 X O .\n3 X . .\n\nX wins with a1 a2 a3.\n", output)
    assert.is_nil(output:find "\27")
    assert.equal(0, status)
  end)

  it("refuses a long line once, and reads the next", function()
    local output = play("--o human", { "1" .. (" "):rep(100000) .. "2", "5" })
    assert.equal(1, select(2, output:gsub("Try again", "")))
    shows("too long", output)
    shows("1 . . .\n2 . X .\n", output)
  end)

  it("announces a dead position", function()
    shows("Draw: the position is dead", play "--x classic --o classic")
  end)

  it("says who lost under misere", function()
    shows("O wins, as X completed a1 b1 c1.", play("--rules misere --o human --moves 1425", { 3 }))
  end)

  it("takes columns under gravity, also as letters that begin commands", function()
    shows("X played column 8.", play("--rules 8,4,4,gravity --o human", { "h" }))
    shows("O played column 4.", play("--rules connect4 --o human", { "4", "4" }))
  end)

  it("lets a person answer a bot that goes first", function()
    shows("X (classic) played b2.", play "--x classic")
    shows("O played a3.", play("--x classic --numpad", { "1" }))
  end)

  it("asks again after a bad entry, and exits at the end of input", function()
    local output, status = play("--o classic", { "5", "5", "10", "hnit", "\27[2J", "" })
    shows("Try again: cell 5 is already taken", output)
    shows("Try again: there is no cell 10", output)
    shows('did you mean "hint"?', output)
    assert.is_nil(output:find "\27")
    assert.equal(0, status)
  end)

  it("takes back the bot's answer together with the move", function()
    local output = play("--o classic", { "undo", "5", "undo", "1" })
    shows("no move of yours", output)
    shows("Took back b2 and a1.", output)
    shows("X played a1.", output)
  end)

  it("gives hints, with the outcome where it is certain", function()
    shows("Hint: c1 wins.", play("--o human --moves 1425", { "hint" }))
    shows("Hint: b2 keeps the draw.", play("--o human --moves 1", { "h" }))
    assert.matches("Hint: %a%d+%.\n", (play("--rules gomoku --moves 'h8 i9'", { "hint" })))
  end)

  it("saves and loads, and never writes over another kind of file", function()
    folder:write("notes.txt", "keep me")
    local output = play("--o classic", { "5", "save my game", "save my game", "save notes.txt" })
    shows("is not a saved game", output)
    assert.equal("keep me", folder:read "notes.txt")
    shows("1 O . .\n2 . X .", play "--o classic --load 'my game'")
    shows("Took back b2 and a1.", play("--rules qubic --o classic", { "load my game", "undo" }))
    shows("cannot save", play("--o human", { "save missing/game" }))
  end)

  it("repeats a game from its seed", function()
    local flags = "--rules 5,5,4 --x random --o random --seed "
    assert.equal(play(flags .. 7), (play(flags .. 7)))
    assert.are_not.equal(play(flags .. 7), (play(flags .. 8)))
  end)

  it("stops with the cause when a flag or a bot is wrong", function()
    folder:write("stubborn.lua", "return function() return 5 end")
    for flags, cause in pairs {
      ["--o clasic"] = 'did you mean "classic"?',
      ["--o human --moves '0 4'"] = "use --base 0",
      ["--x classic --o stubborn.lua"] = "O (stubborn.lua) made an illegal move",
    } do
      local _, status, messages = play(flags)
      shows(cause, messages)
      assert.equal(1, status)
    end
  end)
end)
