describe("a bot file in a tournament #arena", function()
  local arena = require "spec.support.arena"
  local isolated = require "tictactoe.arena.isolated"
  local ttt = require "tictactoe"
  local uv = require "luv"

  local folder
  before_each(function()
    folder = arena.folder()
  end)
  after_each(function()
    folder:remove()
  end)

  -- Runs the statements as a bot's move, and fails if they do.
  local function inside(statements, options)
    local source =
      'local ttt = require "tictactoe" return function(game, context) %s return game:moves()[1] end'
    options = options or {}
    options.players, options.games =
      { folder:write("probe.lua", source:format(statements)), "random" }, 2
    options.time, options.jobs = 30, 1
    for _, record in ipairs(arena.games(options)) do
      assert.is_nil(record.message)
    end
  end

  describe("loses the game, and nothing else, by", function()
    local SPIN = "while true do end"
    local PRELUDE = [[
      local ttt = require "tictactoe"
      local function spin() while true do end end
      return function() print("last", "words") ]]
    -- stylua: ignore
    for _, case in ipairs {
      { "an error", "error", "error 'oops'", "bad.lua:3: oops" },
      { "an error object", "error", "error { reason = 'line' }", "raised an object" },
      { "an error that looks like Ctrl-C", "error", "error('interrupted!', 0)", "interrupted!" },
      { "recursion", "error", "local function f() return 1 + f() end f()", "stack overflow" },
      { "a yield", "error", "coroutine.yield(1)", "yield" },
      { "trying to exit", "error", "os.exit(0)", "exit" },
      { "an illegal move", "illegal", "return 0", "got 0" },
      { "text for a move", "illegal", "return '5'", 'got "5"' },
      { "no move", "illegal", "return", "got nil" },
      { "an endless loop", "time", "spin()" },
      { "a loop in pcall", "time", "while true do pcall(spin) end" },
      { "a loop in a coroutine", "time", "repeat until coroutine.resume(coroutine.create(spin))" },
      { "a loop in a message handler", "time", "xpcall(spin, spin)" },
      { "a loop in __gc", "time", "setmetatable({}, { __gc = spin }) collectgarbage()" },
      { "a slow pattern", "time", "string.find(('a'):rep(99), ('a*'):rep(30) .. 'b')" },
      { "a long call into the library", "time", "ttt.perft(ttt.new 'gomoku', 30)" },
      { "many small tables", "memory", "local t while true do t = { t } end", "more than 20 MiB" },
      { "one huge string", "memory", "local s = ('x'):rep(1 << 30)" },
      { "native tables", "memory", "local t = {} for i = 1, 1e9 do t[i] = ttt.new '32,32,5' end" },
    } do
      it(case[1], function()
        local source = PRELUDE .. case[3] .. " end"
        local good = case[2] == "time" and "classic" or folder:write("good.lua", arena.RANDOM)
        local options =
          { players = { folder:write("bad.lua", source), good, "random" }, games = 1, jobs = 1 }
        options.time = case[2] == "time" and 0.1 or 60
        options.memory = case[2] == "memory" and 20 or nil
        local records, result = arena.games(options)
        assert.same(
          { "O", case[2], "last\twords\n" },
          { records[1].result, records[1].reason, records[1].output }
        )
        assert.matches(case[4] or "more than", records[1].message, 1, true)
        assert.same({ 3, 2 }, { #records, result.players.bad.forfeits })
        assert.is_nil(records[3].message)
      end)
    end

    it("a loop at load", function()
      local records = arena.games {
        players = { folder:write("bad.lua", SPIN), "random" },
        games = 2,
        time = 0.05,
      }
      assert.same(
        { "O", "time", "X", "time" },
        { records[1].result, records[1].reason, records[2].result, records[2].reason }
      )
    end)

    it("a crash of its process", function()
      folder:write(
        "bad.lua",
        "return function(game) while game:ply() == 1 do end return game:moves()[1] end"
      )
      folder:write("good.lua", arena.FIRST)
      local pid, finish =
        folder:start "tournament bad.lua good.lua --games 3 --jobs 1 --time 100 --out games"
      arena.await(function()
        return folder:size "games" > 0 and folder:read("games"):find '"game":1'
      end)
      uv.sleep(200)
      uv.kill(arena.children(pid)[1], "sigkill")
      assert.equal(0, finish())
      local lines = arena.game_lines(folder:read "games")
      assert.matches('"result":"X","reason":"crash","moves":%[1%].*signal 9', lines[2])
      assert.matches('"reason":"line"', lines[3])
    end)
  end)

  it("gets a traceback of its own code, and the end of a flood of output", function()
    local source = [[
      local function deep()
        for i = 1, 10000 do io.write(i, " ") end
        error "oops"
      end
      return function() deep() end]]
    local record =
      arena.games({ players = { folder:write("bad.lua", source), "random" }, games = 1 })[1]
    assert.matches("bad.lua:3: in upvalue 'deep'\n.*bad.lua:5: [^\n]*$", record.traceback)
    assert.equal(1024, #record.output)
    assert.matches("9999 10000 $", record.output)
  end)

  it("cannot hold up the game with a finalizer that it leaves behind", function()
    inside "kept = setmetatable({}, { __gc = function() while true do end end })"
  end)

  it("reaches no files, processes, debug library, bytecode or C modules", function()
    inside [[
      assert(not (debug or package or dofile or loadfile))
      for name in pairs(os) do assert(("clock date difftime time"):find(name), name) end
      for name in pairs(io) do assert(("write flush stdout stderr"):find(name), name) end
      assert(not string.dump and not ("").dump)
      assert(select(2, load("\27Lua", "chunk", "b")):find "binary chunk")
      assert(load "return _G"() == _G and load("return x", "chunk", "t", { x = 1 })() == 1)
      for name in ("io os debug luv tools tictactoe.core tictactoe.bots"):gmatch "%S+" do
        assert(not pcall(require, name), name)
      end]]
  end)

  it("reaches none of them through the library, nor threads", function()
    local other = folder:write("other.lua", arena.FIRST)
    inside(
      ([[
      assert(not ttt.think and not ttt.tournament)
      for _, spec in ipairs { %q, %q } do
        assert(not pcall(ttt.bot, spec) and not pcall(ttt.play, spec, "random"))
      end
      assert(ttt.solve(ttt.new()) == "draw" and ttt.bot "perfect"(game) and ttt.parse "X../.../...")
      local ok, message = pcall(function()
        return ttt.solver({ threads = 2 }):solve(ttt.replay("444444", "connect4"))
      end)
      assert(not ok and message:find "thread", message)]]):format(
        other,
        folder:engine "engine"
      )
    )
  end)

  it("has no solver and no bots under no_builtins", function()
    inside(
      [[
      assert(not (ttt.solve or ttt.analyse or ttt.solver or ttt.bot))
      assert(not pcall(ttt.play, "perfect", "perfect"))
      local function first(g) return g:moves()[1] end
      assert(ttt.play(first, first).result == "X" and ttt.playouts(game, 1).X)]],
      { no_builtins = true }
    )
  end)

  it("starts each game afresh, and keeps its state within one", function()
    inside [[
      calls, context.memory.calls = (calls or 0) + 1, (context.memory.calls or 0) + 1
      math.calls, ttt.calls = (math.calls or 0) + 1, (ttt.calls or 0) + 1
      local expected = game:ply() // 2 + 1
      assert(calls == expected and context.memory.calls == expected)
      assert(math.calls == expected and ttt.calls == expected)
      assert(context.side == game:turn() and context.time == 30 and #game:history() == game:ply())
      game:clone():reset()]]
  end)

  it("cannot touch its opponent or the referee's game", function()
    local vandal = folder:write(
      "vandal.lua",
      [[
      math.random, string.rep = nil, nil
      return function(game) local cell = game:moves()[1] game:reset() game:play(9) return cell end]]
    )
    local victim = folder:write("victim.lua", arena.RANDOM)
    local honest = folder:write("honest/vandal.lua", arena.FIRST)
    assert.same(
      arena.games { players = { honest, victim } },
      (arena.games { players = { vandal, victim } })
    )
  end)

  it("may require the files of its own folder, and no other player's", function()
    folder:write(
      "class/ann/init.lua",
      [[
      assert(require "deep" == 1 and require "deep/er" == 2)
      for _, name in ipairs { "bob", "../bob", "link", "cy.secret", "secret" } do
        assert(not pcall(require, name), name)
      end
      return require "helper"]]
    )
    folder:write("class/ann/helper.lua", arena.FIRST)
    folder:write("class/ann/deep/init.lua", "return 1")
    folder:write("class/ann/deep/er.lua", "return 2")
    folder:write("class/cy/secret.lua", arena.FIRST)
    folder:write("class/cy/init.lua", "return require 'secret'")
    local bob = folder:write("class/bob.lua", "assert(not pcall(require, 'ann')) " .. arena.FIRST)
    assert(uv.fs_symlink(bob, folder:path "class/ann/link.lua"))
    folder:write("class/notes.txt", "not a bot")
    folder:write("class/._bob.lua", "\0")
    local result = ttt.tournament { players = { folder:path "class" }, games = 2 }
    assert.same({ 3, 0 }, { #result.standings, #result.excluded })
    assert.not_matches("Forfeits", tostring(result))
  end)

  it("works as Windows saves it, or is left out with the cause", function()
    folder:write("class/Notepad.LUA", "\239\187\191-- caf\233\r\n" .. arena.FIRST:gsub(" ", "\r\n"))
    folder:write("class/script.lua.txt", "#!/usr/bin/env lua\n" .. arena.FIRST)
    folder:write("class/astray/main.lua", arena.FIRST)
    folder:write("class/photos/cat.png", "")
    folder:write("class/typo.lua", "\r\nreturn function(")
    folder:write("class/wide.lua", "\255\254" .. arena.FIRST:gsub(".", "%0\0"))
    folder:write("class/built.lua", string.dump(load(arena.FIRST)))
    local huge = assert(uv.fs_open(folder:write("class/huge.lua", ""), "w", 0))
    assert(uv.fs_ftruncate(huge, 17 * 2 ^ 20) and uv.fs_close(huge))
    local output, status, messages = folder:run "tournament class --games 2"
    assert.equal(0, status)
    assert.matches("2 players.*Notepad +2 +1 +0 +1 +0", output)
    assert.matches("^astray does not play: class/astray/ has no init.lua\n", messages)
    assert.not_matches("photos", messages)
    assert.matches("bytecode.*at most 16 MiB.*class/typo.lua:2:.*save it as UTF%-8", messages)
    assert.equal(1, select(2, (output .. messages):gsub("typo.lua", "")))
  end)

  it("plays the same games in any process, whatever it leaves to chance", function()
    local bot = folder:write(
      "chancy.lua",
      [[
      local ttt = require "tictactoe"
      math.randomseed(os.time())
      local helper = ttt.bot "random"
      return function(game)
        local named, boxed, long, sum = {}, {}, {}, ttt.playouts(game, 9).X + math.random(9)
        for _, cell in ipairs(game:moves()) do named["cell " .. cell], boxed[{}] = cell, cell end
        for _, cell in pairs(named) do sum = sum * 3 + cell end
        for _, cell in next, named do sum = sum * 3 + cell end
        for _, cell in pairs(boxed) do sum = sum * 3 + cell end
        for i = 1, 300 do long[i] = { key = (i == 1 or i == 150) and 0 or 1 + i % 3, id = i } end
        table.sort(long, function(a, b) return a.key < b.key end)
        for i = 2, 300 do assert(long[i - 1].key <= long[i].key) end
        sum = sum + long[99].id + helper(game) + #ttt.play("random", "random").moves
        return game:moves()[sum % #game:moves() + 1]
      end]]
    )
    local records, result = arena.games { players = { bot, bot }, games = 20, jobs = 1, time = 30 }
    assert.same(records, (arena.games { players = { bot, bot }, games = 20, jobs = 4, time = 30 }))
    assert.is_true(result.distinct > 15)
    assert.not_matches("Forfeits", tostring(result))
  end)

  it("has a pairs and a next that visit each key once, while keys are cleared", function()
    inside [[
      local function mixed()
        return { 1, 2, [5] = 3, [-1] = 4, [0.5] = 5, [true] = 6, a = 7, ab = 8, [{}] = 9,
          [false] = 10 }
      end
      for _, walk in ipairs { pairs, function(t) return next, t end } do
        local t, sum = mixed(), 0
        for key, value in walk(t) do
          sum, t[key], t.ab = sum + value, nil, nil
          next(t)
        end
        assert(sum == 47 and next(t) == nil, sum)
      end
      assert(pairs(setmetatable({}, { __pairs = function() return print end })) == print)]]
  end)

  it("plays a function as it would play the same file", function()
    local file, twin = folder:write("file.lua", arena.RANDOM), folder:write("twin.lua", arena.FIRST)
    local options = { players = { file, twin }, games = 6, openings = "random:1" }
    local expected = arena.games(options)
    options.players[2] = { name = "twin", bot = load(arena.FIRST)() }
    assert.same(expected, (arena.games(options)))
  end)

  it("can be asked about single positions, and survives each forfeit", function()
    local bot = isolated.open(
      folder:write(
        "moody.lua",
        [[
      return function(game)
        if game:ply() == 1 then print "stuck" string.find(("a"):rep(99), ("a*"):rep(30) .. "b") end
        asked = (asked or 0) + 1
        return asked
      end]]
      ),
      { time = 0.25 }
    )
    finally(function()
      bot:close()
    end)
    assert.equal(1, bot:ask(ttt.parse "..X/.O./...", 1))
    local _, forfeit = bot:ask(ttt.replay "5", 1)
    assert.same({ "time", "stuck\n" }, { forfeit.reason, forfeit.output })
    assert.equal("illegal", select(2, bot:ask(ttt.replay "1 2", 1)).reason)
    assert.equal(1, bot:ask(ttt.new(), 1))
  end)
end)
