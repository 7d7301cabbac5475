-- Random calls with random arguments, to the private core too.
local core = require "tictactoe.core"
local generate = require "spec.support.generate"
local ttt = require "tictactoe"

local CALLS = 20000 * generate.KNOCKS

-- stylua: ignore
local NUMBERS = {
  0, 1, 2, 3, 4, 5, 9, 10, 64, 65, 1024, 1025, -1, 0.5, 0 / 0, math.huge, 2 ^ 31, 2 ^ 53, -2 ^ 63,
}
-- stylua: ignore
local WORDS = {
  "", "X", "O", "b2", "5 1", "X.O/.../...", "\0", "%s%n", "qubic", "connect4", "9,9,5,exact",
  "misere", "random", "classic", "lines", "easy", "perfect:nodes=99", "mcts:nodes=9",
  "search:nodes=99",
}
-- stylua: ignore
local KEYS = {
  "width", "height", "layers", "k", "cells", "lines", "gravity", "exact", "misere", "first",
  "rules", "seed", "nodes", "time", "weak", "skill", "win", "opening", "depth", 1, 2, 3,
}
-- stylua: ignore
local METHODS = {
  "lines", "cell", "coords", "name", "has", "cells", "each", "roll", "solve", "analyse", "poll",
  "stop",
}

local function sorted_functions(...)
  local found = {}
  for _, module in ipairs { ... } do
    local names = {}
    for name, value in pairs(module) do
      if type(value) == "function" and value ~= ttt.tournament then names[#names + 1] = name end
    end
    table.sort(names)
    for _, name in ipairs(names) do
      found[#found + 1] = module[name]
    end
  end
  return found
end

describe("random calls", function()
  it("either work or raise, and leave every game consistent", function()
    local random = generate.random(1)
    local functions = sorted_functions(ttt, core, core.game_methods)
    local objects =
      { ttt.new(), ttt.rules(), ttt.set { 1 }, io.stdout, true, false, coroutine.create(print) }
    local games = { ttt.new() }

    local function value(depth)
      local kind = random(1, depth > 1 and 4 or 6)
      if kind <= 4 then return generate.pick(random, ({ NUMBERS, WORDS, objects, games })[kind]) end
      if kind == 5 and random(1, 2) == 1 then return nil end
      local fields = {}
      for _ = 1, random(0, 2) do
        fields[generate.pick(random, KEYS)] = value(depth + 1)
      end
      return fields
    end

    -- Ends calls that would run for long, the way that Ctrl-C does.
    local function call_briefly(callee, ...)
      local calls = 0
      debug.sethook(function()
        calls = calls + 1
        if
          calls == 2000
          or calls > 5
            and debug.getinfo(3, "S")
            and debug.getinfo(3, "S").what == "C"
            and calls % 8 == 0
        then
          error "too long"
        end
      end, "c")
      local ok, result = pcall(callee, ...)
      calls = -math.huge
      debug.sethook()
      return ok, result
    end

    local worked = 0
    for _ = 1, CALLS do
      local callee, first =
        generate.pick(random, functions),
        random(1, 2) == 1 and generate.pick(random, games) or value(0)
      if random(1, 4) == 1 then
        first = generate.pick(random, objects)
        callee = type(first) == "userdata"
            and first ~= io.stdout
            and first[generate.pick(random, METHODS)]
          or first
      end
      local ok, result = call_briefly(callee, first, value(0), value(0), value(0))
      if ok then worked = worked + 1 end
      if core.is_game(result) then
        games[random(1, math.min(#games + 1, 8))] = result
      elseif ok and (type(result) == "userdata" or type(result) == "function") then
        objects[math.min(#objects + 1, random(8, 30))] = result
      end
      local game = generate.pick(random, games)
      if game:turn() then game:play(generate.pick(random, game:moves())) end
      if game:ply() ~= #game:marks "X" + #game:marks "O" then error(game:save()) end
      if random(1, 30) == 1 then games[1] = ttt.new(generate.rules(random, 300)) end
    end
    assert.is_true(worked > CALLS / 10)
  end)
end)
