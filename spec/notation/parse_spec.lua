local board_of = require("tictactoe.notation").board
local ttt = require "tictactoe"

local function reads(expected, board, rules, options)
  local game, problem = ttt.parse(board, rules, options)
  assert.is_nil(problem)
  assert.equal(expected, board_of(game))
end

local function refuses(cause, board, rules, options)
  local game, problem = ttt.parse(board, rules, options)
  assert.is_nil(game)
  assert.matches(cause, problem, 1, true)
end

describe("ttt.parse", function()
  it("gives a game with a turn and no history", function()
    local game = assert(ttt.parse "X.O/.X./...")
    assert.same({ "O", 3, {} }, { game:turn(), game:ply(), game:history() })
    assert.is_nil(game:undo())
  end)

  for name, board in pairs {
    ["lower case"] = "x.o/.x./...",
    ["a zero for O"] = "X.0/.X./...",
    ["dashes"] = "X-O/-X-/---",
    ["underscores"] = "X_O\n_X_\n___\n",
    ["spaces"] = "X O\n X \n   ",
    ["spaces in one string"] = "X O X    ",
    ["spaces between blank lines"] = "\nX O\n X \n   \n\n",
    ["spaces that an editor trimmed"] = "X O\n X\n\n",
    ["b for blank"] = "xbobxbbbb",
    ["the cells' own numbers"] = "X2O4X6789",
    ["Windows line ends and a byte-order mark"] = "\239\187\191X.O\r\n.X.\r\n...\r\n",
    ["quotes"] = '"X.O/.X./..."',
    ["what a word processor made of it"] = "“X.O/.X./…”",
    ["indentation"] = "\n    X.O\n    .X.\n    ...\n  ",
    ["rows between spaces"] = "X.O .X. ...",
    ["rows between bars"] = "X O| X |   ",
    ["rows between commas"] = "X.O, .X., ...",
    ["spaced cells"] = "X . O\n. X .\n. . .",
    ["spaced dashes"] = "X - O\n- X -\n- - -",
    ["spaced blanks"] = "X   O\n  X  \n     ",
    ["a header of letters"] = "  a b c\n1 X . O\n2 . X .\n3 . . .",
    ["a header and a footer"] = "  A B C\n3 X . O 3\n2 . X . 2\n1 . . . 1\n  A B C",
    ["a header of numbers"] = "1 2 3\nX - O\n- X -\n- - -",
    ["a header from zero"] = "  0 1 2\n0 X . O\n1 . X .\n2 . . .",
    ["rows with letters"] = "  1 2 3\na X . O\nb . X .\nc . . .",
    ["blanks under a header"] = "  a b c\n1 X   O\n2   X\n3",
    ["a grid with crossings"] = "X |   | O\n--+---+--\n  | X |  \n--+---+--\n  |   |  ",
    ["a trimmed grid"] = " X |   | O\n---+---+---\n   | X |\n---+---+---\n   |   |",
    ["a grid with underscores"] = "X| |O\n_____\n |X| \n_____\n | | ",
    ["an underlined grid"] = "_X_|___|_O_\n___|_X_|___\n   |   |   ",
    ["a framed grid"] = "+-+-+-+\n|X| |O|\n+-+-+-+\n| |X| |\n+-+-+-+\n| | | |\n+-+-+-+",
    ["a labelled grid"] = "    a   b   c\n1 | X |   | O\n2 |   | X |  \n3 |   |   |  ",
    ["a numbered grid"] = "X | 2 | O\n---------\n4 | X | 6\n---------\n7 | 8 | 9",
    ["a padded grid"] = " | | \nX| |O\n_|_|_\n | | \n |X| \n_|_|_\n | | \n | | \n | | ",
    ["padding and dashes"] = " | | \nX | - | O\n__|__|__\n- | X | -\n__|__|__\n | | \n- | - | -",
    ["a frame alone"] = "---------\n| X   O |\n|   X   |\n|       |\n---------",
    ["numbers below"] = "|X| |O|\n| |X| |\n| | | |\n 1 2 3",
    ["a header over a label that is a mark"] = "p,q,r,s,t,u,v,w,y,turn\nx,b,o,b,x,b,b,b,b,o",
    ["box drawing"] = "┌─┬─┬─┐\n│X│·│O│\n│·│X│·│\n│·│·│·│\n└─┴─┴─┘",
    ["rules between tight rows"] = "X.O\n---\n.X.\n---\n...",
    ["a CSV row"] = "x,b,o,b,x,b,b,b,b",
    ["a CSV row with a label"] = "x,b,o,b,x,b,b,b,b,negative",
    ["a CSV row with a header"] = "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\nx,b,o,b,x,b,b,b,b,false\n",
    ["quoted fields and semicolons"] = '"x";"";"o";"";"x";"";"";"";""',
    ["tabs"] = "X\t\tO\n\tX\t\n\t\t",
    ["numbers"] = "1,0,-1,0,1,0,0,0,0",
    ["a printed matrix"] = "[[1 0 2]\n [0 1 0]\n [0 0 0]]",
    ["JSON"] = '[["X","","O"],["","X",""],["","",""]]',
    ["a flat array"] = { "X", ".", "O", ".", "X", ".", ".", ".", "." },
    ["an array with holes"] = { "X", nil, "O", nil, "X" },
    ["false and empty strings"] = { "x", false, "o", "", "x", " ", false, "", "" },
    ["an array of own numbers"] = { "X", 2, "O", 4, "X", 6, 7, 8, 9 },
    ["zeros between letters"] = { "X", 0, "O", 0, "X", 0, 0, 0, 0 },
    ["0, 1 and 2"] = { 1, 0, 2, 0, 1, 0, 0, 0, 0 },
    ["rows of 1, -1 and 0"] = { { 1, 0, -1 }, { 0, 1, 0 }, { 0, 0, 0 } },
    ["row strings"] = { "X O", " X ", "   " },
    ["rows with holes"] = { { "X", nil, "O" }, { [2] = "X" } },
  } do
    it("reads " .. name, function()
      reads("X.O/.X./...", board)
    end)
  end

  it("takes dashes and blanks for rows where the size says so", function()
    reads("X.O/.../.X.", "X-O\n---\n-X-")
    reads(".../X../...", "   \nX  \n   ")
    reads(".../.../...", "---\n---\n---")
    reads(".../.../...", {})
  end)

  it("takes a zero for O where something else is the empty cell", function()
    reads("O../.../...", "0........", "3,3,3,first=O")
    reads(".../.../...", "000000000")
  end)

  it("takes a line that counts for a row where it is one", function()
    reads(".../.X./...", "1 2 3\n4 X 6\n7 8 9")
    reads(".XO/.../...", "0 1 2\n0 0 0\n0 0 0\n\n")
  end)

  it("refuses a board with two readings", function()
    refuses("two ways", "XO.\n---\n.X.\n---")
    refuses("two ways", "X O\n  X\n\n")
  end)

  it("reads back what tostring and board write, on every shape", function()
    local custom = { cells = 7, lines = { { 1, 2, 3 }, { 1, 4, 5 } } }
    local shapes = { "3,3,3", "3,3,3,first=O", "connect4", "qubic", "gomoku", "32,32,5", custom }
    for _, more in ipairs { "1,12,3", "12,1,3", "2,2,2,layers=2", "30,11,4,layers=3", "1,1,1" } do
      shapes[#shapes + 1] = more
    end
    for _, rules in ipairs(shapes) do
      for seed = 1, 3 do
        local record, last = ttt.play("random", "random", { rules = rules, seed = seed })
        for _ = 1, math.floor(#record.moves * (seed - 1) / 2) do
          last:undo()
        end
        reads(board_of(last), tostring(last), rules)
        reads(board_of(last), board_of(last), rules)
      end
    end
  end)

  it("reads layers one below another, or nested", function()
    reads("X./../../.O", "layer 1\nX .\n. .\n\nlayer 2\n. .\n. O", "2,2,2,layers=2")
    reads("X./../../.O", { { { "X" } }, { {}, { nil, "O" } } }, "2,2,2,layers=2")
    reads("X./../../.O", { { "X.", ".." }, { "..", ".O" } }, "2,2,2,layers=2")
  end)

  it("reads other orders only by option, and names it", function()
    refuses("numpad=true", "7 8 9\n4 X 6\n1 2 3")
    reads("O../.X./...", "O 8 9\n4 X 6\n1 2 3", nil, { numpad = true })
    reads(".../.../XO.", { "X", "O" }, nil, { numpad = true })
    refuses("base=0", "0123X5678")
    reads(".../.X./...", "0123X5678", nil, { base = 0 })
    refuses("base=0", { [0] = "X", "O" })
    reads("XO./.../...", { [0] = "X", "O" }, nil, { base = 0 })
    reads("X.../O.../....", "XO./.../.../...", "4,3,3", { column_major = true })
    reads("..../O.../X...", { { 1, 2 } }, "4,3,3,gravity", { column_major = true, numpad = true })
  end)

  it("says what is wrong with a board", function()
    refuses("row 2 should have 3 cells, not 2", "X.O/.X/...")
    refuses("should have 3 rows, not 2", "X.O/.X.")
    refuses("should have 9 cells, not 8", "X.O.X...")
    refuses("should have 9 cells, not 10", "x,b,o,b,x,b,b,b,b,b")
    refuses("should have 9 cells, not 0", "")
    refuses('"Q" is not a mark', "X.Q/.X./...")
    refuses('"\\x1b" is not a mark', "X.\27/.X./...")
    refuses("true is not a mark", { true })
    refuses("key 10", { [10] = "X" })
    refuses("key 4", { { "X", "O", "X", "O" } })
    refuses("cell 2 holds 5", "X5O/.X./...")
  end)

  it("refuses positions that play cannot reach", function()
    refuses("X has 2", "XX./.../...")
    refuses("floating", "X../.../...", "3,3,3,gravity")
    refuses("went on", "XXX/OOO/...")
    assert.equal(2, #assert(ttt.parse "XXX/XOO/XOO"):winning_lines())
  end)

  it("raises on misuse", function()
    assert.error_matches(function()
      ttt.parse(42)
    end, "board must be a string or a table, got 42")
    assert.error_matches(function()
      ttt.parse(".........", nil, { numpd = true })
    end, 'did you mean "numpad"')
  end)

  it("refuses text past the limit", function()
    refuses("longer than 65536 bytes", (" "):rep(65537))
  end)
end)
