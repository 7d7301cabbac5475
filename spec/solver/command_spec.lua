describe("tictactoe solve #arena", function()
  local json, shell, path

  setup(function()
    json, shell, path = require "dkjson", require "spec.support.shell", os.tmpname()
  end)

  teardown(function()
    os.remove(path)
  end)

  local function solve(arguments)
    return shell.run(shell.LUA .. " lua/bin/tictactoe solve " .. arguments)
  end

  it("draws each move's value on the board, and a best line", function()
    local output, status = solve "--board X.O/.X./..."
    assert.equal(0, status)
    assert.matches("^O to move: a draw%.\n", output)
    assert.matches("\n   a  b  c\n1  X L2  O\n2 L2  X L2\n3 L2 L2  D\n", output, 1, true)
    assert.matches("Best line: c3 c2 a2 ", output, 1, true)
  end)

  it("gives a best line that ends as promised", function()
    local ttt = require "tictactoe"
    for _, rules in ipairs { "4,3,3", "3,3,3,layers=3", "6,4,4,gravity", "4,3,3,misere" } do
      local found = json.decode((solve("--format json --rules " .. rules)))
      assert.equal(found.result, ttt.replay(found.best_line, rules):result())
      assert.equal(found.plies or ttt.rules(rules).cells, #found.best_line)
    end
  end)

  it("prints CSV, and leaves distances out of a weak solve", function()
    local header = "cell,name,result,plies\n"
    assert.matches(header .. "1,a1,X,5\n", solve "--moves '5 2' --format csv", 1, true)
    assert.matches(header .. "1,a1,X,\n", solve "--moves '5 2' --format csv --weak", 1, true)
  end)

  it("says that a game is over", function()
    assert.matches("The game is over: X has won.", solve "--moves '1 4 2 5 3'", 1, true)
  end)

  it("marks the moves that a limit left unsolved", function()
    local output, status, messages =
      solve "--rules gomoku --moves 'h8 a1 i8 o1 j9 a15 j10 o15' --nodes 20000"
    assert.equal(0, status)
    assert.matches("X wins in 5 plies.*%?", output)
    assert.matches("Not every detail", messages)
  end)

  it("fails when a limit comes before the result", function()
    assert.same(
      { "", 1, "tictactoe: the limit came before the position was solved\n" },
      { solve "--rules connect4 --nodes 1000" }
    )
  end)

  it("solves a position a line", function()
    shell.write(path, "X.O/.X./...\r\n\r\n5 2\r\n")
    assert.equal("X.O/.X./...\ta draw\n5 2\tX wins in 5 plies\n", (solve("--file " .. path)))
    assert.same({
      { line = 1, position = "X.O/.X./...", result = "draw" },
      { line = 3, position = "5 2", result = "X", plies = 5 },
    }, json.decode((solve("--format json --file " .. path))).positions)
  end)

  it("goes on past a position that meets the limit", function()
    shell.write(path, "44\n434343\n")
    local output, status, messages =
      solve("--rules connect4 --nodes 99 --format csv --file " .. path)
    assert.equal("line,position,result,plies\n1,44,limit,\n2,434343,X,1\n", output)
    assert.same({ 1, "The limit came first for 1 position.\n" }, { status, messages })
  end)

  it("names what is wrong with its arguments", function()
    for arguments, message in pairs {
      ["--time soon"] = "--time must be",
      ["--threads 0"] = "--threads must be",
      ["--file a --moves 5"] = "only one of",
      ["--moves '5 5'"] = "--moves: ",
    } do
      local _, status, messages = solve(arguments)
      assert.equal(1, status)
      assert.matches(message, messages, 1, true)
    end
  end)
end)
