describe("tictactoe grade #arena", function()
  local json, shell, ttt, path

  setup(function()
    json, shell, ttt = require "dkjson", require "spec.support.shell", require "tictactoe"
    path = os.tmpname()
  end)

  teardown(function()
    os.remove(path)
    os.remove(path .. ".lua")
  end)

  local function grade(arguments)
    local output, status, messages =
      shell.run(shell.LUA .. " lua/bin/tictactoe grade " .. arguments)
    assert.equal(0, status, messages)
    return output
  end

  local function report_of(arguments)
    return json.decode(grade(arguments .. " --format json"))
  end

  local function bot_file(body)
    shell.write(path .. ".lua", "return function(game) " .. body .. " end")
    return path .. ".lua"
  end

  it("finds the flaws of classic", function()
    local report = report_of "classic"
    assert.same({ true, 4520, 4268, 252, 0, 4, false }, {
      report.exhaustive,
      report.positions,
      report.kept,
      report.mistakes,
      report.missed_wins,
      report.missed_blocks,
      report.varies,
    })
    assert.same({
      X = { wins = 126, draws = 52, losses = 0 },
      O = { wins = 402, draws = 179, losses = 4, shortest_loss = { 1, 5, 9, 3, 7, 4, 8 } },
    }, report.games)
    assert.equal(5, #report.worst)
    for _, mistake in ipairs(report.worst) do
      local game = ttt.parse(mistake.position)
      local values = ttt.analyse(game)
      assert.equal(mistake.cell, ttt.bot "classic"(game))
      assert.same(values[mistake.cell], mistake.after)
      assert.equal(mistake.turn, values[mistake.better[1]].result)
    end
  end)

  it("finds none in perfect, and says that its moves vary", function()
    local output = grade "perfect --rules misere --seed 1"
    assert.matches("keep the value +4520  100.0%%", output)
    assert.matches("No game beats it.*No game beats it.*Its moves vary", output)
  end)

  it("grades a larger board on a sample that follows from the seed", function()
    local arguments = " --rules 5,4,4,gravity --positions 40 --seed 7"
    local report = report_of("random" .. arguments)
    assert.same(report, report_of("random" .. arguments))
    assert.same(
      { false, 40, 40 },
      { report.exhaustive, report.positions, report.kept + report.mistakes }
    )
    assert.is_true(report.mistakes > 0)
    assert.is_nil(report.games)
    assert.matches(",7,1.0,40,40,0,", grade("perfect --format csv" .. arguments), 1, true)
  end)

  it("counts an error as a forfeit, and shows it safely", function()
    local bot = bot_file 'if game:ply() == 3 then error "\\27[2J" end return game:moves()[1]'
    local output = grade(bot .. " --rules 3,2,3")
    assert.matches("60 forfeits %(error%)", output)
    assert.matches("then a forfeit", output)
    assert.not_matches("\27", output)
  end)

  it("stops asking a bot that never answers", function()
    local report = report_of(bot_file "while true do end" .. " --time 0.01")
    assert.same(
      { true, 10, "time" },
      { report.stopped, report.forfeited, report.forfeits[1].reason }
    )
    assert.is_nil(report.games)
  end)
end)
