describe("the command #arena", function()
  local arena = require "spec.support.arena"
  local shell = require "spec.support.shell"
  local uv = require "luv"

  local folder
  before_each(function()
    folder = arena.folder()
    folder:write("any.lua", arena.RANDOM)
    folder:write("first.lua", arena.FIRST)
  end)
  after_each(function()
    folder:remove()
  end)

  it("tournament prints a table, JSON or CSV, and report prints the same", function()
    local command = "tournament classic first.lua --games 4 --seed 1 --out games --format "
    for format, expected in pairs {
      table = "4 games %(2 distinct%), seed 1\n.*\n1  classic +4 +4 +0 +0 +0 +4.0 +100.0%%",
      json = '^{\n  "standings": %[\n    {"name":"classic",.*"points":4,',
      csv = "^name,games,wins,draws,losses,forfeits,points,elo,.-\nclassic,4,4,0,0,0,4,",
    } do
      local output, status = folder:run(command .. format)
      assert.equal(0, status)
      assert.matches(expected, output)
      assert.equal(output, (folder:run("report games --format " .. format)))
    end
  end)

  it("versus answers stronger, weaker or undecided", function()
    assert.matches("lines is stronger than any", (folder:run "versus lines any.lua --seed 1"))
    assert.equal("weaker", folder:json("versus random lines --seed 1 --sprt 0,10").verdict)
    local equal = folder:json "versus random random --seed 1 --games 20000"
    assert.same(
      { "undecided", "H0", "random:2" },
      { equal.verdict, equal.versus.accepted, equal.openings }
    )
  end)

  it("versus stops at the same game for any jobs, and stays stopped", function()
    local result = folder:json "versus lines any.lua --seed 1 --jobs 1 --out one"
    assert.is_true(result.games < 300 and result.versus.accepted == "H1")
    assert.same(result, folder:json "versus lines any.lua --seed 1 --jobs 4 --out four")
    assert.same(result, folder:json "versus lines any.lua --out four")
    assert.same(result, folder:json "report four")
    assert.near(result.versus.elo_low, 2 * result.standings[1].elo_low, 0.001)
    assert.equal(folder:read "one", folder:read "four")
  end)

  it("versus is not convinced by one game played again and again", function()
    local output = folder:run "versus classic first.lua --openings none --games 200"
    assert.matches(
      "classic against first is undecided.*198 games only repeated.*%-%-openings",
      output
    )
  end)

  it("report writes SGF", function()
    folder:run "tournament first.lua classic --rules 4,3,3,first=O --games 1 --out games"
    local game =
      "^%(;FF%[4%]GM%[4%]SZ%[4:3%].*PB%[classic%]PW%[first%]RE%[B%+1%];B%[bb%];W%[aa%];B.*%)\n$"
    assert.matches(game, (folder:run "report games --format sgf"))
  end)

  it("keeps names and messages as text in the terminal, CSV and SGF", function()
    folder:write('class/=1+1,"a"]\\\27[2J\n.lua', [[error("\27[31m];B[aa\n=2", 0)]])
    local shown = folder:run "tournament class random --games 1 --out games"
    assert.matches(
      '=1+1,"a"]\\\\x1b[2J\\n: 1 error, first in game 1: \\x1b[31m];B[aa\\n=2\n',
      shown,
      1,
      true
    )
    assert.matches(
      '\n"\'=1+1,""a""]\\\\x1b[2J\\n",1,0,0,1,1,0,',
      (folder:run "report games --format csv"),
      1,
      true
    )
    local sgf = folder:run("report games --format sgf"):gsub("\\.", "")
    assert.equal("(;FFGMSZCARUGNPBPWREC)\n", (sgf:gsub("%[[^]]*]", "")))
    assert.equal('=1+1,"a"]\\\27[2J\n', folder:json("report games").standings[2].name)
  end)

  it("fails with one clear line", function()
    for arguments, message in pairs {
      ["tournament random lines --games many"] = 'games must be a whole number .*"many"',
      ["tournament random lines --out nowhere/games"] = "cannot write the games",
      ["tournament random lines --openings nowhere"] = "nowhere",
      ["tournament random lines --openings 2"] = "random:PLIES",
      ["tournament random lines --format html"] = "report FILE %-%-format html",
      ["tournament random lines --format xml"] = 'format must be "table"',
      ["report nowhere"] = "cannot read nowhere",
    } do
      local output, status, messages = folder:run(arguments)
      assert.same({ "", 1 }, { output, status })
      assert.matches("^tictactoe: [^\n]*" .. message .. "[^\n]*\n$", messages)
    end
  end)

  it("prints the standings so far at Ctrl-C", function()
    for _, players in ipairs { "any.lua first.lua", "random lines" } do
      os.remove(folder:path "games")
      local pid, finish = folder:start("tournament --games 1000000000 --out games " .. players)
      arena.await(function()
        return folder:size "games" > 1000
      end)
      uv.kill(pid, "sigint")
      assert.equal(130, finish())
      assert.matches("2 players, [1-9]%d* games.*Interrupted", folder:read "stdout")
      assert.is_true(folder:json("report games").games > 0)
    end
  end)

  it("leaves no child behind, even when it is killed", function()
    folder:write("stuck.lua", "string.find(('a'):rep(99), ('a*'):rep(30) .. 'b')")
    folder:script("engine", "sleep 600 & echo $$ $! >pids; wait")
    for _, signal in ipairs { "sigkill", "sigint" } do
      os.remove(folder:path "pids")
      local pid, finish = folder:start "tournament stuck.lua brain:engine --time 600 --jobs 2"
      arena.await(function()
        return folder:size "pids" > 0
      end)
      local family = arena.children(pid)
      for other in folder:read("pids"):gmatch "%d+" do
        family[#family + 1] = other
      end
      assert.equal(4, #family)
      uv.kill(pid, signal)
      finish()
      for _, member in ipairs(family) do
        arena.await(function()
          return not arena.is_running(member)
        end)
      end
    end
  end)

  it("shows progress only on a terminal #tools", function()
    local command = arena.COMMAND .. " tournament random lines --games 3000000"
    local shown = shell.run(("TERM=xterm script -qec %s /dev/null"):format(shell.quote(command)))
    assert.matches("%[#*%-*%] %d+/3000000 games, %d+:%d%d left.*\27%[Ktictactoe: 2 players", shown)
    assert.equal("", select(3, shell.run(command)))
  end)

  it("runs as shards under GNU parallel #tools", function()
    local whole = "tournament any.lua first.lua lines --seed 7"
    local shards = "cd %s && parallel %s %s --jobs 1 --shard {}/4 --out part-{}.jsonl ::: 1 2 3 4"
    assert.equal(0, (select(2, shell.run(shards:format(folder.root, arena.COMMAND, whole)))))
    assert.same(folder:json(whole), folder:json "report part-*.jsonl")
    assert.matches("Missing: 7%d games .* run shard 3/4%.", (folder:run "report part-[124].jsonl"))
  end)
end)
