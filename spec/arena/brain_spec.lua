describe("an outside engine #arena", function()
  local arena = require "spec.support.arena"
  local brain = require "tictactoe.bots.brain"
  local generate = require "spec.support.generate"
  local ttt = require "tictactoe"

  local folder
  before_each(function()
    folder = arena.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  local function match(spec, options)
    options = options or {}
    options.players = { { name = "engine", bot = spec }, "lines" }
    options.rules, options.games, options.jobs = options.rules or "7,6,5", options.games or 2, 1
    options.time = options.time or 30
    return (arena.games(options))
  end

  it("is told the board, the limits and each move", function()
    local options =
      { rules = "6,6,5,exact", openings = folder:write("book", "a1b1c2"), time = 20, memory = 2 }
    match(folder:engine("engine", "none", "log"), options)
    local told = folder:read("log"):gsub("\n", "|")
    local limits = "INFO timeout_turn 20000|INFO timeout_match 0|"
      .. "INFO time_left 2147483647|INFO max_memory 2097152|INFO rule 1|"
    assert.matches(
      "^START 6|" .. limits .. "BOARD|0,0,1|1,0,2|2,1,1|%d,%d,2|DONE|TURN %d,%d|",
      told
    )
    assert.matches("|RESTART|" .. limits .. "BOARD|0,0,2|1,0,1|2,1,2|DONE|TURN.*|END|$", told)
  end)

  for habit, title in pairs {
    none = "from a path with spaces",
    chatty = "with banners, odd line ends, long lines and a flood on standard error",
    no_restart = "that knows no RESTART",
    suggest = "that suggests its moves",
  } do
    it("plays " .. title, function()
      assert.same(match(load(arena.FIRST)()), match(folder:engine("my engines/pbrain one", habit)))
    end)
  end

  it("is not charged for a slow start", function()
    assert.is_nil(match(folder:engine("engine", "slow"), { time = 0.2, games = 1 })[1].message)
  end)

  for habit, expected in pairs {
    refuse = { "error", "refused RECTSTART 7,6: ERROR unsupported size" },
    balk = { "error", "refused a request for a move: ERROR too little memory" },
    crash = { "crash", "exit status 3", "out of luck" },
    off_board = { "illegal", '"99,0" is off the board' },
    taken = { "illegal", "already taken" },
    mute = { "time", "did not answer", "MESSAGE thinking" },
    babble = { "time", "did not answer", "DEBUG still thinking" },
  } do
    it("forfeits each game, and shows why, with the habit " .. habit, function()
      local options = expected[1] == "time" and { time = 0.01, games = 1 } or {}
      for number, record in ipairs(match(folder:engine("engine", habit), options)) do
        assert.same({ number == 1 and "O" or "X", expected[1] }, { record.result, record.reason })
        assert.matches(expected[2], record.message, 1, true)
        if expected[3] then assert.matches(expected[3], record.output, 1, true) end
      end
    end)
  end

  it("is waited for only once if it never starts", function()
    local usual = brain.START_SECONDS
    finally(function()
      brain.START_SECONDS = usual
    end)
    brain.START_SECONDS = 0.2
    local records = match(
      ttt.bot("brain:" .. folder:script("engine", "echo >>starts; exec sleep 60")),
      { games = 4 }
    )
    assert.matches("did not answer RECTSTART", records[4].message)
    assert.equal("\n", folder:read "starts")
  end)

  it("answers any position through ttt.bot", function()
    local bot = ttt.bot(folder:engine "engine")
    finally(function()
      bot:close()
    end)
    assert.equal(4, bot(ttt.parse "XOX/.O./..."))
    assert.equal(2, bot(ttt.replay("1", "gomoku")))
    assert.equal("X", ttt.play(bot, load(arena.FIRST)()).result)
  end)

  it("is refused at once when it is missing, or cannot be told the rules", function()
    assert.error_matches(function()
      match "brain:./nowhere"
    end, "cannot find the engine ./nowhere")
    assert.error_matches(function()
      match("brain:" .. folder:write("text", ""))
    end, "not executable")
    assert.error_matches(function()
      match(folder:engine "engine", { rules = "connect4" })
    end, "cannot be told")
  end)

  it("gives a legal move or a forfeit, whatever it says", function()
    local random, outcomes = generate.random(3), {}
    local PIECES = {
      "OK\n",
      "\n",
      "\r",
      "\r\n",
      ",",
      "1",
      "2",
      "1,1\n",
      "-1",
      " ",
      ("9"):rep(400),
      "ERROR",
      "SUGGEST ",
      "\0",
      "\255",
      "%",
    }
    local bot = ttt.bot("brain:" .. folder:script("engine", "exec cat replies"))
    for _ = 1, 100 do
      local replies = { "OK\n" }
      for i = 2, random(2, 30) do
        replies[i] = generate.pick(random, PIECES)
      end
      folder:write("replies", table.concat(replies))
      local record = ttt.play(bot, "random", { forfeit = true, time = 30 })
      bot:close()
      assert.is_nil(record.traceback)
      outcomes[record.reason] = true
    end
    assert.same({ crash = true, error = true, illegal = true }, outcomes)
  end)
end)
