local generate = require "spec.support.generate"
local shell = require "spec.support.shell"
local ttt = require "tictactoe"

local function session(bot)
  return require("tictactoe.cli.gomocup").session("test", function()
    return bot
  end)
end

-- The replies to lines split by ";", without messages.
local function replies(lines, bot)
  local brain, answers = session(bot or ttt.bot "search:nodes=500,seed=1"), {}
  for line in lines:gmatch "[^;]+" do
    local reply = brain:answer(line)
    answers[#answers + 1] = reply and reply:match "[^\n]*$"
  end
  return table.concat(answers, ";")
end

local function first_move(game)
  return game:moves()[1]
end

local FOUR_EACH = "BOARD;0,0,1;0,5,2;1,0,1;1,5,2;2,0,1;2,5,2;3,0,1;3,5,2;DONE"
local GAP_TO_SIX = "BOARD;0,0,1;0,5,2;1,0,1;1,5,2;2,0,1;2,5,2;4,0,1;3,5,2;5,0,1;9,9,2;DONE"

describe("the Gomocup engine #arena", function()
  it("plays, takes back and restarts", function()
    local script =
      "RECTSTART 6,5;BEGIN;TURN 1,0;TAKEBACK 2,0;TAKEBACK 1,0;TURN 5,4;RESTART;TURN 0,0"
    assert.equal("OK;0,0;2,0;OK;OK;1,0;OK;1,0", replies(script, first_move))
  end)

  it("reads whose marks are whose, in any order", function()
    assert.equal("OK;4,0", replies("START 15;" .. FOUR_EACH))
    assert.equal("OK;4,5", replies "START 15;BOARD;0,5,2;1,5,2;2,5,2;3,5,2;0,0,1;9,0,1;5,9,1;DONE")
  end)

  it("plays exactly five when told to, before or after START", function()
    assert.equal("OK;3,0", replies("START 15;" .. GAP_TO_SIX))
    assert.equal("OK;4,5", replies("START 15;INFO rule 1;" .. GAP_TO_SIX))
    assert.equal("OK;4,5", replies("INFO rule 1;START 15;" .. GAP_TO_SIX))
    local six = "0,0,1;1,0,1;2,0,1;3,0,1;4,0,1;5,0,1;0,9,2;2,9,2;4,9,2;6,9,2;8,9,2;9,7,2"
    assert.equal("OK;6,0", replies("START 15;INFO rule 1;BOARD;" .. six .. ";DONE", first_move))
  end)

  it("refuses rules and boards that it does not play", function()
    for _, rule in ipairs { 2, 4, 8, 9 } do
      assert.matches("^OK;ERROR rule " .. rule, replies("START 15;INFO rule " .. rule .. ";BEGIN"))
    end
    for _, line in ipairs { "START 4", "START 33", "START", "START x", "RECTSTART 9,0", "BEGIN" } do
      assert.matches("^ERROR [^;]*$", replies(line))
    end
  end)

  it("refuses a bad move or board once, and carries on unchanged", function()
    for _, bad in ipairs {
      "TURN 0,0",
      "TURN 15,0",
      "TURN -1,0",
      "TAKEBACK 7,7",
      "BEGIN",
      "BOARD;1,1,3;oops;DONE",
      "BOARD;1,1,1;DONE",
      "BOARD;1,1,1;1,1,2;DONE",
    } do
      assert.matches(
        "^OK;0,0;ERROR [^;]*;2,0$",
        replies("START 15;BEGIN;" .. bad .. ";TURN 1,0", first_move)
      )
    end
    assert.matches(";4,0;ERROR the game is over$", replies("START 15;" .. FOUR_EACH .. ";TURN 9,9"))
  end)

  it("shares out the manager's time", function()
    local function seconds(info)
      local time
      replies("START 15;" .. info .. ";BEGIN", function(game, context)
        time = context.time
        return first_move(game)
      end)
      return time
    end
    assert.equal(0.1, seconds "INFO timeout_turn 100;INFO time_left 2147483647")
    assert.equal(0.2, seconds "INFO timeout_turn 30000;INFO time_left 3000")
    assert.equal(2, seconds "INFO timeout_turn 2000;INFO timeout_match 0;INFO time_left 0")
    assert.equal(0.001, seconds "INFO timeout_turn 0")
    assert.equal(0.001, seconds "INFO time_left -40")
  end)

  it("gives a well-formed reply, or none, to any input", function()
    local random, brain, moves = generate.random(1), session(ttt.bot "search:nodes=20,seed=1"), 0
    local words =
      { "START 6", "START", "RECTSTART", "RESTART", "BEGIN", "TURN", "turn", "TURN", "BOARD" }
    for _, word in ipairs {
      "DONE",
      "DONE",
      "TAKEBACK",
      "ABOUT",
      "INFO rule",
      "INFO time_left",
      "INFO",
      "",
    } do
      words[#words + 1] = word
    end
    local oddities =
      { "", "-1", "1e99", "0.5", "0x7", ("9"):rep(400), "\0", "\27[2J", "%s", "\255", "\r" }
    for _ = 1, tonumber(os.getenv "FUZZ_CALLS") or 10000 do
      local numbers = {}
      for i = 1, ({ 0, 1, 2, 2, 2, 3 })[random(1, 6)] do
        numbers[i] = random(1, 10) == 1 and generate.pick(random, oddities) or random(0, 5)
      end
      local line = generate.pick(random, words) .. " " .. table.concat(numbers, ",")
      local reply = (brain:answer(line) or "OK"):gsub("^MESSAGE [%g ]*\n", "")
      if reply:find "^%d,%d$" then
        moves = moves + 1
      else
        local known = reply == "OK"
          or reply:find "^ERROR "
          or reply:find "^UNKNOWN "
          or reply:find "^name="
        assert.is_true(
          known and utf8.len(reply) and not reply:find "%c" and not reply:find "%.lua:",
          reply
        )
      end
    end
    assert.is_true(moves > 50)
  end)
end)

describe("the command #arena", function()
  it("pbrain-tictactoe talks through pipes, with any line ends, until END", function()
    local input =
      "\239\187\191start 15\r\n\r\nINFO timeout_turn 20\nINFO max_memory 9000000\nYXHASH\nABOUT\r\n"
    local output, status =
      shell.run(shell.LUA .. " lua/bin/pbrain-tictactoe", input .. "TURN 7,7\r\nEND\r\nABOUT\r\n")
    assert.equal(0, status)
    assert.matches(
      '^OK\nUNKNOWN [^\n]*\nname="tictactoe", version="[^\n]*\nMESSAGE [^\n]*\n%d+,%d+\n$',
      output
    )
  end)

  it("brain runs a bot file, whose prints become messages", function()
    local path = os.tmpname()
    finally(function()
      os.remove(path)
      os.remove(path .. ".lua")
    end)
    shell.write(path .. ".lua", "return function(game) print('7,7', 1); return game:moves()[2] end")
    local command = ("%s lua/bin/tictactoe brain %s.lua"):format(shell.LUA, path)
    assert.equal("OK\nMESSAGE 7,7 1\n1,0\n", (shell.run(command, "START 9\nBEGIN\n")))
  end)

  it("brain stops at once for a bad bot", function()
    local output, status, messages = shell.run(shell.LUA .. " lua/bin/tictactoe brain serch")
    assert.same({ "", 1 }, { output, status })
    assert.matches('did you mean "search"', messages)
  end)
end)
