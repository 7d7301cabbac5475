local file = require "tictactoe.notation.file"
local generate = require "spec.support.generate"
local notation = require "tictactoe.notation"
local shell = require "spec.support.shell"
local text = require "tictactoe.text"
local ttt = require "tictactoe"

local ROUNDS = 1500 * generate.KNOCKS

local RULES =
  { "tictactoe", "3,3,3,gravity", "2,2,2,layers=2", "cells=9,lines=1-2-3", "12,1,3", "1,1,1" }
local OPTIONS = {
  {},
  {},
  {},
  { base = 0 },
  { numpad = true, column_major = true },
  { coords = "offset" },
  { coords = "x,y", base = 0 },
}
local SAMPLES = {
  "X.O/.X./...",
  "  a b c\n1 X . O\n2 . X .\n3 . . .",
  " X |   | O\n---+---+---\n   | X |\n---+---+---\n   |   |",
  "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\nx,b,o,b,x,b,b,b,b,true",
  "  a b   a b\n1 X .   1 . .\n2 . .   2 . O",
  "1 2 3\n4 X 6\n7 8 9",
  "5 1 9",
  "b2a1c3",
  "0,0, -1,1",
  '# coords=x,y\nid,moves\n1,"1,2 3,1"',
  "22 -1\n1 2",
  "tictactoe/1 rules=tictactoe moves=5,1 board=O../.X./...",
  "tictactoe/1 rules=cells=3,lines=1-2/2-3,first=O moves=1 board=O..",
}
-- stylua: ignore
local FRAGMENTS = {
  "X", "O", ".", " ", "\n", "\r", "\t", "/", "|", ",", ";", "-", "_", '"', "#", "=", ":", "%",
  "a", "b", "0", "1", "9", "\0", "\27", "\255", "·", "│", "99999999999999999999", "1e999", "layer",
}
local VALUES = { "X", "O", "", "X.O", "b2", false, true, 0, 1, 2, -1, 5, 0.5, 0 / 0, 1 / 0, print }

local pick = generate.pick

local function mutant(random)
  local source = pick(random, SAMPLES)
  for _ = 1, random(0, 3) do
    local at = random(0, #source)
    local added = random(1, 3) > 1 and pick(random, FRAGMENTS) or source:sub(random(1, at + 1), at)
    source = source:sub(1, at) .. added:rep(random(0, 2)) .. source:sub(at + random(1, 3))
  end
  return source
end

local function random_table(random, depth)
  local result = {}
  for i = 1, random(0, 9 - 2 * depth) do
    local key = random(1, 20) == 1 and pick(random, { 0, -1, 1.5, "X", 2 ^ 53 }) or i
    local nested = depth < 3 and random(1, 6) == 1
    result[key] = nested and random_table(random, depth + 1) or pick(random, VALUES)
  end
  return result
end

local function is_clean(problem)
  return type(problem) == "string" and problem == text.printable(problem) and #problem < 400
end

-- Plain asserts, as luassert's are too slow for this many.
local function check(seed, game, problem)
  if not game then
    if not is_clean(problem) then error(("seed %d: %s"):format(seed, text.quote(problem))) end
    return 0
  end
  local parsed, loaded = ttt.parse(notation.board(game), game.rules), ttt.load(game:save())
  if not (parsed and loaded and parsed:key() == game:key() and loaded:save() == game:save()) then
    error(("seed %d: %s does not read back"):format(seed, game:save()))
  end
  return 1
end

describe("damaged input", function()
  it("gives a sound game or one short printable line", function()
    local accepted = 0
    for seed = 1, ROUNDS do
      local random = generate.random(seed)
      local source, list = mutant(random), random_table(random, 0)
      local rules, options = pick(random, RULES), pick(random, OPTIONS)
      accepted = accepted
        + check(seed, ttt.parse(source, rules, options))
        + check(seed, ttt.parse(list, rules, options))
        + check(seed, ttt.replay(source, rules, options))
        + check(seed, ttt.replay(list, rules, next(options) and options))
        + check(seed, ttt.load(source))
    end
    assert.is_true(accepted > ROUNDS / 10 and accepted < ROUNDS * 2)
  end)

  it("in a file gives entries or a message that names the file", function()
    local path = os.tmpname()
    finally(function()
      os.remove(path)
    end)
    for seed = 1, ROUNDS / 5 do
      local random = generate.random(seed)
      shell.write(path, mutant(random))
      for _, read in ipairs { file.positions, file.openings } do
        local entries, problem = read(path, pick(random, RULES))
        assert(entries and entries[1] or is_clean(problem) and problem:find(path, 1, true), seed)
      end
    end
  end)
end)
