local ttt = require "tictactoe"

local function first_move(game)
  return game:moves()[1]
end

local function broken()
  error "out of ideas"
end

describe("ttt.play", function()
  it("returns the record and the final game", function()
    local record, game = ttt.play(first_move, first_move)
    assert.same({ result = "X", reason = "line", moves = { 1, 2, 3, 4, 5, 6, 7 } }, record)
    assert.equal("X", game:result())
  end)

  it("starts from an opening, with either side to move", function()
    local record = ttt.play(first_move, first_move, { opening = "b2" })
    assert.same({ 5, 1, 2, 3, 4, 6, 7, 8 }, record.moves)
    assert.equal("O", ttt.play(first_move, first_move, { rules = "3,3,3,first=O" }).result)
    assert.equal("line", ttt.play(broken, broken, { opening = { 1, 4, 2, 5, 3 } }).reason)
    assert.error_matches(function()
      ttt.play("random", "random", { opening = "5 5" })
    end, "opening: ")
  end)

  it("gives each move a copy of the game, and each bot a context of its own", function()
    local views, contexts = {}, {}
    local function vandal(game, context)
      views[#views + 1], contexts[context.side] = game, context
      context.memory.moves = (context.memory.moves or 0) + 1
      local cell = first_move(game)
      if game:ply() > 2 then game:reset() end
      return cell
    end
    assert.equal(7, #ttt.play(vandal, vandal, { seed = 4, time = 2 }).moves)
    assert.same({ 0, 1, 2 }, { views[1]:ply(), views[2]:ply(), views[3]:ply() })
    assert.same({ side = "O", seed = 4, time = 2, memory = { moves = 3 } }, contexts.O)
  end)

  it("tells on_move of every move, and never blames a bot for its errors", function()
    local seen = {}
    local record = ttt.play("classic", "lines", {
      on_move = function(game, cell)
        seen[game:ply()] = cell
      end,
    })
    assert.same(record.moves, seen)
    assert.error_matches(function()
      ttt.play("classic", "lines", { on_move = broken, forfeit = true })
    end, "on_move: .*out of ideas")
  end)

  it("raises a bot's error with its traceback, and an illegal move with its cause", function()
    assert.error_matches(function()
      ttt.play("classic", broken)
    end, "player O: .*out of ideas.*stack traceback.*loop_spec")
    assert.error_matches(function()
      ttt.play("classic", function()
        return 5
      end)
    end, "player O: illegal move: cell 5 is already taken")
  end)

  it("records them as forfeits when asked", function()
    local record = ttt.play(broken, "classic", { forfeit = true })
    assert.same({ "O", "error" }, { record.result, record.reason })
    assert.matches("out of ideas", record.message)
    record = ttt.play("classic", function() end, { forfeit = true })
    assert.same({ "X", "illegal", { 5 } }, { record.result, record.reason, record.moves })
    record = ttt.play(function()
      error(setmetatable({}, { __tostring = broken }))
    end, "classic", { forfeit = true })
    assert.same({ "error", "a table" }, { record.reason, record.message })
  end)

  it("lets a bot wait for input by yielding", function()
    local game = coroutine.wrap(function()
      return ttt.play(coroutine.yield, "classic")
    end)
    assert.equal(0, game():ply())
    assert.same({ 1, 5 }, game(1):history())
  end)
end)
