local shell = require "spec.support.shell"

describe("tictactoe play in a terminal #arena #tools", function()
  local tmux

  before_each(function()
    tmux = require("spec.support.tmux").start()
  end)

  after_each(function()
    tmux:stop()
  end)

  -- The script outlives Ctrl-C, and then says whether the terminal's settings are as before.
  local function play(flags, environment)
    tmux.folder:write(
      "play.sh",
      ([[
      trap : INT; before=$(stty -g)
      %s sh -c 'echo $$ > pid; exec tictactoe play %s'; status=$?
      [ "$before" = "$(stty -g)" ] && echo "restored after $status"
    ]]):format(environment or "", flags)
    )
    tmux:press("sh play.sh", "Enter")
    return tmux:wait_for "undo, hint"
  end

  it("moves with the arrow keys or by typing, and marks the last move", function()
    assert.matches("│ 4 │[5]│ 6 │", play "--o classic", 1, true)
    tmux:press("Up", "Right", "Enter")
    tmux:wait_for "│ 4 │(O)│ 6 │"
    tmux:press("a9", "BSpace", "3")
    tmux:wait_for "│[7]│ 8 │ 9 │"
    tmux:press("Enter", "Up")
    tmux:wait_for "3 │ X │"
  end)

  it("marks the winning line, in colour", function()
    play "--o human --moves 1425"
    tmux:press("3", "Enter")
    assert.matches("│*X*│*X*│*X*│", tmux:wait_for "X wins", 1, true)
    assert.matches("\27%[[%d;]*31m", tmux:coloured_screen())
    tmux:press("undo", "Enter")
    tmux:wait_for "Took back c1."
  end)

  it("uses no colour under NO_COLOR", function()
    play("--o human --moves 14253", "NO_COLOR=1")
    assert.matches("*X*", tmux:coloured_screen(), 1, true)
    assert.is_nil(tmux:coloured_screen():find "\27")
  end)

  it("asks again after a bad entry, and announces a dead position", function()
    play "--o human --moves 519328"
    tmux:press "Enter"
    tmux:wait_for "Try again: b2 is already taken"
    tmux:press("7", "Enter")
    tmux:wait_for "the position is dead"
  end)

  it("shows layers side by side, and moves through them", function()
    assert.matches("layer 1 +layer 2 +layer 3 +layer 4", play "--o human --rules qubic")
    tmux:press("Right", "Right", "Tab", "Space")
    tmux:wait_for "X played a3:3."
  end)

  it("drops marks under gravity", function()
    play "--o human --rules connect4"
    tmux:press("Left", "Enter", "Enter")
    tmux:wait_for "O played column 3."
  end)

  it("follows the cursor on a board larger than the window", function()
    play "--o human --rules 32,32,5"
    tmux:press "af32"
    tmux:wait_for "columns 8-32 of 32, rows 17-32 of 32"
    tmux:command("resize-window", "-x", 120, "-y", 30)
    tmux:wait_for "\n rows 11-32 of 32"
  end)

  for key, status in pairs { ["C-d"] = 0, ["C-c"] = 130 } do
    it("restores the terminal after " .. key, function()
      play "--o human"
      tmux:press(key)
      tmux:wait_for("restored after " .. status)
    end)
  end

  it("restores the terminal when it is killed", function()
    play "--o human"
    shell.run("kill " .. tmux.folder:read "pid")
    tmux:wait_for "restored after 143"
  end)

  it("restores the terminal when a bot fails", function()
    tmux.folder:write("bot.lua", "return function() error 'no idea' end")
    play "--o bot.lua"
    tmux:press "Enter"
    assert.matches("no idea", tmux:wait_for "restored after 1")
  end)

  it("can be interrupted while a bot never answers", function()
    tmux.folder:write("bot.lua", "return function() while true do end end")
    play "--o bot.lua"
    tmux:press "Enter"
    tmux:wait_for "is thinking"
    tmux:press "C-c"
    tmux:wait_for "restored after 130"
  end)

  it("can be suspended and resumed", function()
    tmux:press("tictactoe play --o human", "Enter")
    tmux:wait_for "undo, hint"
    tmux:press "C-z"
    tmux:wait_for "Stopped"
    tmux:press("fg", "Enter", "Left")
    tmux:wait_for "[4]"
  end)
end)
