describe("a tournament #arena", function()
  local arena = require "spec.support.arena"
  local core = require "tictactoe.core"
  local generate = require "spec.support.generate"
  local ttt = require "tictactoe"

  local function first(game)
    return game:moves()[1]
  end

  local function any(game)
    local moves = game:moves()
    return moves[math.random(#moves)]
  end

  local function names(result)
    local list = {}
    for i, row in ipairs(result.standings) do
      list[i] = row.name
    end
    return list
  end

  it("plays each pairing with alternating colours, and adds the results up", function()
    local records, result = arena.games { players = { "random", "classic", any }, games = 26 }
    local points, as_x = { random = 0, classic = 0, ["function"] = 0 }, {}
    for number, record in ipairs(records) do
      assert.equal(number, record.game)
      local x_points = record.result == "X" and 1 or record.result == "draw" and 0.5 or 0
      points[record.X], points[record.O] =
        points[record.X] + x_points, points[record.O] + 1 - x_points
      as_x[record.X .. record.O] = (as_x[record.X .. record.O] or 0) + 1
    end
    assert.equal(78, #records)
    for _, count in pairs(as_x) do
      assert.equal(13, count)
    end
    local elo = 0
    for name, row in pairs(result.players) do
      assert.same(
        { points[name], 52, 52 },
        { row.points, row.games, row.wins + row.draws + row.losses }
      )
      elo = elo + row.elo
    end
    assert.near(0, elo, 1e-6)
    assert.equal("classic", result.standings[1].name)
    assert.matches("1  classic +52", tostring(result))
  end)

  it("gives in C the very games that ttt.play gives", function()
    local random = generate.random(5)
    for seed = 1, 40 do
      local rules = ttt.rules(generate.rules(random, seed % 4 == 0 and 150 or 30))
      local options =
        { players = { "lines", "random:seed=3", "classic" }, rules = rules, seed = seed }
      options.games, options.jobs = 7, 1
      options.openings = seed % 2 == 0
          and pcall(ttt.tournament, {
            players = options.players,
            rules = rules,
            games = 1,
            openings = "random:1",
          })
          and "random:1"
        or nil
      local in_c = ttt.tournament(options)
      local records, in_lua = arena.games(options)
      assert.same(in_lua, in_c)
      for _, record in ipairs(records) do
        local opening = { table.unpack(record.moves, 1, record.opening or 0) }
        local settings = { rules = rules, seed = core.mix(seed, record.game), opening = opening }
        assert.same(record.moves, ttt.play(record.X, record.O, settings).moves)
      end
    end
  end)

  it("tallies the same moves in C as in Lua", function()
    local rules, bots = ttt.rules "connect4", { ttt.bot "random", ttt.bot "random" }
    local tally = core.tally({ 1, 1 }, { 2, 2 }, 200, 1)
    tally:play(1, 0, 200, 1, 9, rules, {}, bots[1], bots[2])
    assert.equal(200, (tally:distinct()))
    for index = 0, 199 do
      local record = ttt.play("random", "random", { rules = rules, seed = core.mix(9, index + 1) })
      tally:add(2, index, ({ X = 2, draw = 1, O = 0 })[record.result], record.moves)
    end
    assert.equal(200, (tally:distinct()))
  end)

  it("repeats from its seed, which it reports, also for bots that use math.random", function()
    local result = ttt.tournament { players = { any, "random" } }
    assert.same(result, ttt.tournament { players = { any, "random" }, seed = result.seed })
    assert.are_not.same(
      arena.games { players = { any, any } },
      (arena.games { players = { any, any }, seed = 2 })
    )
  end)

  it("gives built-in bots that think the same games for any jobs", function()
    local players = { "easy", "search:nodes=300", "mcts:nodes=100", "perfect" }
    local options = { players = players, rules = "4,4,3,gravity", games = 6, jobs = 1, time = 600 }
    local expected = arena.games(options)
    options.jobs = 3
    assert.same(expected, (arena.games(options)))
  end)

  it("leaves math.random alone when no function plays", function()
    math.randomseed(1)
    local expected = math.random(1e9)
    math.randomseed(1)
    arena.games { players = { "random", "classic" }, games = 2 }
    assert.equal(expected, math.random(1e9))
  end)

  it("numbers equal names", function()
    local players = { "classic", "classic", { name = "classic-2", bot = first }, ttt.bot "classic" }
    local listed = names(ttt.tournament { players = players, games = 1 })
    table.sort(listed)
    assert.same({ "classic", "classic-2", "classic-3", "classic-4" }, listed)
  end)

  it("plays only the given pairings, or a gauntlet", function()
    local players = { "random", "classic", "lines" }
    local result =
      ttt.tournament { players = players, pairings = { { "lines", "random" } }, games = 4 }
    assert.same(
      { 4, 0, 4 },
      { result.games, result.players.classic.games, result.players.lines.games }
    )
    result = ttt.tournament { players = players, gauntlet = true, games = 40, seed = 1 }
    assert.same({ 80, 40 }, { result.players.random.games, result.players.lines.games })
    assert.equal("random", result.standings[3].name)
  end)

  it("breaks ties by head-to-head results before names", function()
    local function fails()
      error "no"
    end
    local players = { { name = "a", bot = "lines" }, { name = "b", bot = "lines" } }
    players[3], players[4] = { name = "y", bot = fails }, { name = "z", bot = fails }
    -- Between two that fail, X fails first.
    local pairings = { { "y", "z" }, { "z", "a" }, { "b", "a" } }
    local result = ttt.tournament { players = players, pairings = pairings, games = 1, seed = 1 }
    assert.same({ "a", "z", "b", "y" }, names(result))
    players[2].bot, pairings[3] = fails, { "b", "y" }
    result = ttt.tournament { players = players, pairings = pairings, games = 1, seed = 1 }
    assert.same({ "a", "z", "y", "b" }, names(result))
  end)

  it("forfeits a function's error or illegal move, with the reason", function()
    local function wild()
      return 10
    end
    local records, result =
      arena.games { players = { { name = "wild", bot = wild }, "random" }, games = 4 }
    assert.same({ "O", "illegal" }, { records[1].result, records[1].reason })
    assert.same(
      { 4, 4, 0 },
      { result.players.wild.forfeits, result.players.wild.losses, result.players.random.forfeits }
    )
    assert.matches("wild: 4 illegal, first in game 1: .*got 10", tostring(result))
  end)

  it("calls on_game before a function's next game", function()
    local heard, starts = 0, {}
    local function learner(game, context)
      if not context.memory.started then
        starts[#starts + 1], context.memory.started = heard, true
      end
      return first(game)
    end
    ttt.tournament {
      players = { learner, "random" },
      games = 4,
      on_game = function()
        heard = heard + 1
      end,
    }
    assert.same({ 0, 1, 2, 3 }, starts)
  end)

  it("plays the same openings in every pairing, each with both colours", function()
    local players, by_pairing = { "random", "classic", "lines" }, {}
    for _, record in ipairs(arena.games { players = players, games = 12, openings = "random:3" }) do
      local key = record.X .. " " .. record.O
      by_pairing[key] = (by_pairing[key] or "") .. table.concat(record.moves, "", 1, 3) .. " "
    end
    for _, played in pairs(by_pairing) do
      assert.equal(by_pairing["random classic"], played)
    end
    assert.equal(24, #by_pairing["lines classic"])
  end)

  it("reads offset and pos opening files, each position once", function()
    local folder = arena.folder()
    finally(function()
      folder:remove()
    end)
    for _, text in ipairs { "0,0, 1,0\r\n-7,-7\r\n0,0, 1,0\r\n", "h8i8\na1\nH8I8\n" } do
      local records = arena.games {
        players = { "classic", "random" },
        rules = "gomoku",
        games = 8,
        openings = folder:write("book", text),
      }
      assert.same({ 113, 114, 2 }, { records[2].moves[1], records[2].moves[2], records[2].opening })
      assert.same({ 1, 1 }, { records[3].moves[1], records[7].moves[1] })
    end
  end)

  it("counts a repeated game once toward an interval, and says so", function()
    local once = ttt.tournament { players = { "classic", first }, games = 2 }
    local often = ttt.tournament { players = { "classic", first }, games = 200 }
    assert.same({ 2, 198, 200 }, { often.distinct, often.repeats, often.players.classic.games })
    assert.near(once.players.classic.elo_low, often.players.classic.elo_low, 1e-6)
    assert.matches("198 games only repeated.*%-%-openings", tostring(often))
    assert.not_matches("repeated", tostring(once))
    local opened =
      ttt.tournament { players = { "classic", first }, games = 1000, openings = "random:2" }
    assert.same({ 144, 1000 - 144 }, { opened.distinct, opened.repeats })
  end)

  it("rates a round robin in the order of its points, repeats or not", function()
    local players = { "classic", "classic:block=0", "classic:win=0", "lines", "random", first, any }
    local result = ttt.tournament { players = players, games = 30, seed = 1 }
    assert.is_true(result.repeats > 0)
    for place, row in ipairs(result.standings) do
      assert.is_true(row.elo_low < row.elo and row.elo < row.elo_high)
      assert.is_true(place == 1 or row.elo <= result.standings[place - 1].elo + 1e-6)
    end
  end)

  it("keeps repeats that came by chance: classic is 417 Elo above random", function()
    local result = ttt.tournament { players = { "classic", "random" }, games = 100000, seed = 1 }
    assert.equal(0, result.repeats)
    assert.near(417, result.players.classic.elo - result.players.random.elo, 6)
  end)

  it("counts distinct games up to a cap", function()
    local result =
      ttt.tournament { players = { "random", "random" }, rules = "4,4,3", games = 650000, seed = 1 }
    assert.matches("at least 500000 distinct", tostring(result))
  end)

  it("refuses misuse, naming the option", function()
    local two, crowd = { "random", "lines" }, {}
    for i = 1, 1001 do
      crowd[i] = "random"
    end
    for message, options in pairs {
      ["players must be an array"] = {},
      ["players must be an array, got"] = { players = { "random", nil, "lines" } },
      ["at least two players"] = { players = { "random" } },
      ["at most 1000 players"] = { players = crowd },
      ['did you mean "classic"'] = { players = { "clasic", "random" } },
      ["cannot find the bot nowhere.lua"] = { players = { "nowhere.lua", "random" } },
      ['did you mean "games"'] = { players = two, game = 2 },
      ["games must be a whole number from 1"] = { players = two, games = 0.5 },
      ['unknown player "line"'] = { players = two, pairings = { { "random", "line" } } },
      ["two different players"] = { players = two, pairings = { { "lines", "lines" } } },
      ["shard needs a seed"] = { players = two, shard = "1/2" },
      ['shard must be "I/N"'] = { players = two, shard = "3/2", seed = 1 },
      ["PLIES below 9"] = { players = two, openings = "random:9" },
      ["sprt must be"] = { players = two, sprt = "5,0" },
      ["time must be"] = { players = two, time = 0 },
    } do
      assert.error_matches(function()
        ttt.tournament(options)
      end, message, 1, true)
    end
  end)
end)
