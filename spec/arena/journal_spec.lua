describe("a tournament's file #arena", function()
  local arena = require "spec.support.arena"
  local generate = require "spec.support.generate"
  local json = require "dkjson"
  local shell = require "spec.support.shell"
  local ttt = require "tictactoe"
  local uv = require "luv"
  local archive = require "tictactoe.arena.archive"

  local folder
  before_each(function()
    folder = arena.folder()
    folder:write("bots/any.lua", arena.RANDOM)
    folder:write(
      "bots/shaky.lua",
      [[
      return function(game)
        print "caf\233 \27"
        return game:moves()[math.random(4)] or error '"no"'
      end]]
    )
  end)
  after_each(function()
    folder:remove()
  end)

  local function play(name, changes)
    local options = { players = { folder:path "bots", "lines" }, games = 15, seed = 3, jobs = 1 }
    options.out, options.openings = folder:path(name), "random:2"
    for key, value in pairs(changes or {}) do
      options[key] = value or nil
    end
    return ttt.tournament(options)
  end

  -- Quick to run again and again, as it starts no worker.
  local function play_built_in(name)
    return play(name, { players = { "random", "lines" }, games = 6 })
  end

  it("has a header, then each game as a line of JSON, in order", function()
    local result, lines = play "games", {}
    assert.truthy(utf8.len(folder:read "games"))
    for line in folder:read("games"):gmatch "(.-)\n" do
      lines[#lines + 1] = assert(json.decode(line))
    end
    local header = table.remove(lines, 1)
    assert.same(
      { 1, 3, 15, "any", 16 },
      { header.version, header.seed, header.games, header.players[1].name, #header.players[1].hash }
    )
    assert.same(
      arena.games {
        players = { folder:path "bots", "lines" },
        games = 15,
        seed = 3,
        openings = "random:2",
      },
      lines
    )
    assert.is_true(result.players.shaky.forfeits > 0)
    assert.same(result, archive.load { folder:path "games" })
  end)

  it("has the same lines whether C or the referee plays the instant bots", function()
    for number, rules in ipairs { "tictactoe", "connect4", "4,4,3,misere,first=O", "32,32,5" } do
      local changes = { players = { "random", { name = 'a "b"', bot = "lines" } }, rules = rules }
      changes.openings = number > 1 and "random:3"
      play("batched" .. number, changes)
      changes.on_game = function() end
      play("refereed" .. number, changes)
      assert.equal(folder:read("refereed" .. number), folder:read("batched" .. number))
    end
  end)

  it("is the same for 1 and 4 jobs, and for 3 shards merged", function()
    local result, shards, text = play "one", {}, ""
    play("four", { jobs = 4 })
    assert.equal(folder:read "one", folder:read "four")
    for i = 1, 3 do
      assert.near(15, play("shard" .. i, { shard = i .. "/3" }).games, 1)
      shards[i], text = folder:path("shard" .. i), text .. folder:read("shard" .. i)
    end
    assert.same(arena.game_lines(folder:read "one"), arena.game_lines(text))
    assert.same(result, archive.load { shards[3], shards[1], shards[2], shards[1] })
    assert.same(result, archive.load { folder:write("joined", text) })
    local missing = archive.load({ shards[1], shards[3] }).missing
    assert.same({ 15, { "2/3" } }, { missing.games, missing.shards })
  end)

  it("resumes from any byte that it was cut at", function()
    local result, whole = play_built_in "whole", folder:read "whole"
    for size = 0, #whole, 5 do
      folder:write("cut", whole:sub(1, #whole - size))
      assert.same(result, play_built_in "cut")
      assert.equal(whole, folder:read "cut")
    end
    folder:write("cut", whole:sub(1, -2))
    play_built_in "cut"
    assert.equal(whole, folder:read "cut")
  end)

  it("names the games that it lacks, and a resume plays them", function()
    play("whole", { games = 100 })
    local holed = folder:read("whole"):gsub('{"game":12[8-9],[^\n]*\n', ""):gsub("[^\n]*\n$", "")
    assert.same({ "128-129", "300" }, archive.load({ folder:write("holed", holed) }).missing.ranges)
    play("holed", { games = 100 })
    assert.same(arena.game_lines(folder:read "whole"), arena.game_lines(folder:read "holed"))
  end)

  it("resumes with the seed that it chose", function()
    local seed, whole = play("games", { seed = false }).seed, folder:read "games"
    folder:write("games", whole:sub(1, 1000))
    assert.equal(seed, play("games", { seed = false, jobs = 2 }).seed)
    assert.equal(whole, folder:read "games")
  end)

  it("ends the same after kill -9 at random moments, or after a full disk", function()
    local games, kills, random = 3400 * generate.KNOCKS, 5 * generate.KNOCKS, generate.random(1)
    local command = ("tournament bots random --games %d --seed 1 --out "):format(games)
    folder:run(command .. "whole")
    for kill = 1, kills do
      local pid, finish = folder:start(command .. "killed --jobs " .. random(1, 3))
      local size = folder:size "whole" * (kill - random(0, 99) / 100) / (kills + 1)
      arena.await(function()
        return folder:size "killed" > size
      end)
      uv.kill(pid, "sigkill")
      finish()
    end
    assert.is_true(folder:size "killed" > 0)
    folder:run(command .. "killed")
    assert.is_true(folder:read "whole" == folder:read "killed")

    local limited = "cd %s; trap '' XFSZ; ulimit -f 64; %s %sfull"
    local _, status, messages = shell.run(limited:format(folder.root, arena.COMMAND, command))
    assert.equal(1, status)
    assert.matches("cannot write full.*resumes", messages)
    folder:run(command .. "full")
    assert.is_true(folder:read "whole" == folder:read "full")
  end)

  it("is not touched by other settings, a changed bot or a second writer", function()
    play "games"
    local torn = folder:read("games"):sub(1, -10)
    folder:write("games", torn)
    local function refused(message, changes)
      assert.error_matches(function()
        play("games", changes)
      end, message)
      assert.equal(torn, folder:read "games")
    end
    refused("games was 15 and is now 16", { games = 16 })
    refused("seed was 3", { seed = 4 })
    refused("time was 1", { time = 2 })
    refused("shard was none", { shard = "1/2" })
    refused("openings differ", { openings = "random:1" })
    refused('player 3 was "lines"', { players = { folder:path "bots", "classic" } })
    local holder = assert(uv.fs_open(folder:path "games", "r", 0))
    assert(require("tictactoe.sandbox").lock(holder))
    refused "another tournament is writing"
    uv.fs_close(holder)
    folder:write("bots/any.lua", arena.FIRST)
    refused 'the bot "any" has changed'
  end)

  it("never takes over a file of something else", function()
    for _, text in ipairs {
      "my notes",
      "my notes\n",
      '{"game":1}\n',
      '{"game":1}',
      '{"format":"other"}',
    } do
      folder:write("notes", text)
      assert.error_matches(function()
        play_built_in "notes"
      end, "notes:1: not a tournament file")
      assert.equal(text, folder:read "notes")
    end
  end)

  it("drops a torn last line, and nothing else that it cannot read", function()
    play_built_in "whole"
    local whole = folder:read "whole"
    folder:write("zeros", whole:sub(1, -20) .. ("\0"):rep(99))
    play_built_in "zeros"
    assert.equal(whole, folder:read "zeros")
    for _, text in ipairs {
      whole .. "my note",
      (whole:gsub("\n", "\r")),
      (whole:gsub("]}\n", "]}"):gsub("}{", "}\n{", 1)),
    } do
      folder:write("odd", text)
      assert.error_matches(function()
        play_built_in "odd"
      end, "odd:%d: not a")
      assert.equal(text, folder:read "odd")
    end
  end)

  it("reads as other programs write it again", function()
    local result, again = play "games", { "\239\187\191" }
    for line in folder:read("games"):gmatch "[^\n]+" do
      again[#again + 1] = json.encode(json.decode(line), { indent = true }):gsub("\n", " ")
        .. "\r\n\r\n"
    end
    assert.same(result, archive.load { folder:write("again", table.concat(again)) })
  end)

  it("still reads as version 1 wrote it", function()
    local text = [[
{"format":"tictactoe-tournament","version":1,"rules":"tictactoe","seed":1,"games":21,"time":1,
 "memory":256,"no_builtins":false,"players":[{"name":"a","hash":"1"},{"name":"b","hash":"2"},
 {"name":"c","hash":"3"}]}
{"game":6,"X":"c","O":"a","result":"X","reason":"line","moves":[1,4,2,5,3]}
{"game":63,"X":"b","O":"c","result":"O","reason":"time","moves":[],"message":"slow"}
]]
    local result = archive.load { folder:write("old", (text:gsub("\n ", ""))) }
    assert.same(
      { 2, 1, 61 },
      { result.players.c.wins, result.players.b.forfeits, result.missing.games }
    )
  end)

  it("is refused, with the line, when it is damaged, too new or another tournament's", function()
    play_built_in "games"
    play "other"
    local whole = folder:read "games"
    for message, text in pairs {
      ["bad:4: not a game"] = whole:gsub('{"game":3,', "{"),
      ["bad:2: the schedule has no game 7"] = whole:gsub('"game":1,', '"game":7,'),
      ['bad:2: game 1 should be "random"'] = whole:gsub('"X":"random"', '"X":"rand"'),
      ["bad:2: not a game"] = whole:gsub('"moves":%[', "%010,"),
      ["bad:1: the format version is 2"] = whole:gsub('"version":1', '"version":2'),
      ["bad:8: not the same tournament"] = whole .. folder:read "other",
      ["bad:8: a game's line may have at most 256 KiB"] = whole .. ("["):rep(300000) .. "\n",
      ["bad:1: a line may have at most 8 MiB"] = ("x"):rep(9 * 2 ^ 20),
      ["holds no tournament"] = "",
    } do
      assert.error_matches(function()
        archive.load { folder:write("bad", text) }
      end, message, 1, true)
    end
  end)

  it("gives a result or a clear refusal, however it is mangled", function()
    play(
      "games",
      { games = 3, pairings = { { "any", "shaky" }, { "shaky", "lines" } }, shard = "1/1" }
    )
    local whole, random, read = folder:read "games", generate.random(7), 0
    local PIECES = {
      "",
      "0",
      "-1",
      "1.5",
      "1e99",
      "99999999999999999999",
      "null",
      "true",
      "[]",
      "{}",
      '"x"',
      "[[1]]",
      "\n",
      '"',
      "\\",
      "\0",
      "\255",
    }
    local sgf, formats = require "tictactoe.report.sgf", require "tictactoe.arena.formats"
    for _ = 1, 1500 * generate.KNOCKS do
      local pattern = generate.pick(random, { "%d+", '%b""', "%b[]", "%b{}", "." })
      local start, stop = whole:find(pattern, random(1, #whole))
      local text = whole:sub(1, (start or 1) - 1)
        .. generate.pick(random, PIECES)
        .. whole:sub((stop or 0) + 1)
      local ok, outcome = pcall(archive.load, { folder:write("bad", text) }, sgf.writer)
      if ok then
        read = read + 1
        assert.truthy(
          json.decode(formats.json(outcome)) and formats.csv(outcome) and tostring(outcome)
        )
      else
        assert.truthy(outcome:find "/bad:%d+: " or outcome:find "holds no tournament", outcome)
      end
    end
    assert.is_true(read > 100 * generate.KNOCKS and read < 1400 * generate.KNOCKS)
  end)
end)
