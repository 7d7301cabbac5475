local Referee = require "spec.support.referee"
local generate = require "spec.support.generate"
local ttt = require "tictactoe"

local WEIGHTS = { open = 0.5, win = 1000, block = -7, own = 2.25, other = 3 }

local function names(lines)
  local found = {}
  for i, line in ipairs(lines) do
    found[i] =
      tostring(type(line) == "table" and ttt.set { (table.unpack or unpack)(line) } or line)
  end
  table.sort(found)
  return found
end

local function compare(game, referee)
  assert.same(
    {
      referee:moves(),
      referee:dead(),
      referee:threats "X",
      referee:threats "O",
      (referee:scores(WEIGHTS)),
    },
    { game:moves(), game:dead(), game:threats "X", game:threats "O", (game:scores(WEIGHTS)) },
    game:save()
  )
end

describe("under random rules", function()
  it("games agree with a plain referee, and undo restores them", function()
    for seed = 1, 150 do
      local random = generate.random(seed)
      local description = generate.rules(random, seed % 3 == 0 and 200 or 70)
      local game, referee, keys = ttt.new(description), Referee.new(description), {}
      assert.same(names(referee.lines), names(game.rules:lines()), tostring(game.rules))
      repeat
        if random(1, game.rules.cells) <= 4 then compare(game, referee) end
        local cell = generate.pick(random, referee:moves())
        keys[#keys + 1] = game:key()
        assert.equal(referee:play(cell), game:play(cell))
      until referee.result
      compare(game, referee)
      local last = referee.mover == "X" and "O" or "X"
      assert.same(names(referee:completed(last)), names(game:winning_lines()))
      assert.equal(game.rules.cells, #(game:marks "X" + game:marks "O" + game:empty()))
      for ply = #keys, 1, -1 do
        assert.equal(referee.board[game:undo()], game:turn())
        assert.equal(keys[ply], game:key())
      end
    end
  end)

  it("the canonical map keeps every line, and gives the canonical key", function()
    for seed = 1, 100 do
      local random = generate.random(seed)
      local game = generate.game(random, generate.rules(random, 80), 6)
      local key, map = game:canonical()
      local image, mapped = ttt.new(game.rules), {}
      for _, cell in ipairs(game:history()) do
        image:play(map[cell])
      end
      assert.same({ key, key }, { image:key(), (image:canonical()) })
      for i, line in ipairs(game.rules:lines()) do
        mapped[i] = {}
        for cell in line:each() do
          table.insert(mapped[i], map[cell])
        end
      end
      assert.same(names(game.rules:lines()), names(mapped))
    end
  end)

  it("text and cell names read back", function()
    for seed = 1, 100 do
      local random = generate.random(seed)
      local rules = ttt.rules(generate.rules(random, 1024))
      local cell = random(1, rules.cells)
      assert.equal(rules, ttt.rules(" " .. tostring(rules)))
      assert.same({ cell, cell }, { rules:cell(rules:name(cell)), rules:cell(rules:coords(cell)) })
    end
  end)
end)
