local board_of = require("tictactoe.notation").board
local file = require "tictactoe.notation.file"

describe("a file of", function()
  local path

  before_each(function()
    path = os.tmpname()
  end)

  after_each(function()
    os.remove(path)
  end)

  local function read(reader, contents, ...)
    local handle = assert(io.open(path, "wb"))
    handle:write(contents)
    handle:close()
    local entries, problem = reader(path, ...)
    return entries or (problem:sub(1, #path) == path and "FILE" .. problem:sub(#path + 1))
  end

  local function boards(contents, rules)
    local positions = read(file.positions, contents, rules)
    for i, position in ipairs(type(positions) == "table" and positions or {}) do
      positions[i] = position.line .. " " .. board_of(position.game)
    end
    return positions
  end

  describe("openings", function()
    for name, contents in pairs {
      ["cells"] = "113 114\n97 98 113\n",
      ["names"] = "h8i8\ng7h7h8",
      ["offsets"] = "0,0, 1,0\r\n-1,-1, 0,-1, 0,0\r\n",
      ["offsets from a spreadsheet"] = "0;0;1;0;;\n-1;-1;0;-1;0;0\n;;;;;\n",
      ["a byte-order mark and stray blanks"] = "\239\187\191 H8 I8 \r\n\r\n\tG7H7H8\r\n",
      ["quotes and tabs"] = '"h8"\t"i8"\n"g7 h7 h8"\n',
      ["a title and comments"] = "15x15 openings\nOpening\nh8i8 # direct\n# more\ng7h7h8\n",
      ["a column among others"] = 'id,moves,score\n1,"h8,i8",3\n2,g7 h7 h8,-1\n',
      ["whole numbers with a point"] = "0.0,0.0,1.0,0.0,,\n-1.0,-1.0,0.0,-1.0,0.0,0.0\n",
      ["options of its own"] = "# coords=x,y base=0\n7,7 8,7\n6,6 7,6 7,7\n",
    } do
      it("can have " .. name, function()
        assert.same({ { 113, 114 }, { 97, 98, 113 } }, read(file.openings, contents, "gomoku"))
      end)
    end

    it("is read as Gomocup offsets when spaced like them", function()
      assert.same({ { 129, 130 } }, read(file.openings, "1,1, 2,1\n", "gomoku"))
    end)

    it("is not taken for offsets on a small board, or without Gomocup's commas", function()
      assert.matches("coords=", read(file.openings, "0,0, 1,1\n"))
      assert.matches("coords=", read(file.openings, "0,0 1,1\n", "gomoku"))
    end)

    it("lets one line settle that commas part cells", function()
      assert.same({ { 1, 2 }, { 5, 1 } }, read(file.openings, "1,2\n5,1\n"))
    end)

    it("is refused with the line and the cause", function()
      assert.equal("FILE:3: move 2: cell 5 is already taken", read(file.openings, "1 2\n\n5 5\n"))
      assert.equal("FILE:1: the opening finishes the game", read(file.openings, "14253"))
      assert.matches('^FILE:1: move 3: "oops"', read(file.openings, "5 1 oops\n1 2\n"))
      assert.matches('^FILE:1: move 1: "oops"', read(file.openings, "oops 5 1\n1 2\n"))
      assert.matches('^FILE:2: move 1: "oops"', read(file.openings, "5 1\noops\n"))
      assert.matches('^FILE:1: .*"# coords=row,column"', read(file.openings, "1,1 2,2\n"))
      assert.matches("^FILE: base must be", read(file.openings, "# base=2\n5\n"))
    end)
  end)

  describe("positions", function()
    it("can mix boards and moves", function()
      assert.same(
        { "2 X.O/.X./...", "3 O../.X./...", "5 X.O/.X./...", "6 .../.X./..." },
        boards 'Positions\r\n"x.o/.x./...",draw\r\n5 1\r\n\r\nX O X    \r\n b2 \r\n'
      )
    end)

    it("can be a CSV table with a label", function()
      local contents = "TL;TM;TR;ML;MM;MR;BL;BM;BR;class\nx;b;o;b;x;b;b;b;b;true\n"
      assert.same({ "2 X.O/.X./..." }, boards(contents))
    end)

    it("can have its columns in any order, when the header names them", function()
      local by_corner = "class,BR,BM,BL,MR,MM,ML,TR,TM,TL\ntrue,b,b,b,b,x,b,o,b,x"
      assert.same({ "2 X.O/.X./..." }, boards(by_corner))
      assert.same({ "2 X.O/.X./..." }, boards "a1,a2,a3,b1,b2,b3,c1,c2,c3\nx,,,,x,,o,,")
      assert.same({ "2 X.O/.X./..." }, boards "name,board\nfork,X.O/.X./...")
    end)

    it("never takes a whole game for a header of cell names", function()
      assert.same({ "1 OXO/OXX/XOX" }, boards "b2,a1,c3,c1,b1,b3,a3,a2,c2")
    end)

    it("never takes a damaged cell for the empty board", function()
      assert.equal("FILE:2: the board or the moves are missing", boards "id,moves\n1,\n")
      assert.matches("^FILE:2: ", boards "id,moves\n1,#REF!\n")
    end)

    it("can have a score after columns", function()
      assert.same({ "1 .../.O./.X.", "2 .../.../X.." }, boards("22 -1\n1 2\n", "3,3,3,gravity"))
      assert.same({ "1 .../.../XO." }, boards("1 2\n", "3,3,3,gravity"))
      assert.matches("^FILE:2: move 1: column 22", boards("1 2 3\n22 1\n", "3,3,3,gravity"))
    end)

    it("never takes a mistyped first line for a title", function()
      assert.matches('^FILE:1: "Q" is not a mark', boards "XOQ/.X./...\nX../.../...\n")
      assert.matches('^FILE:1: "q" is not a mark', boards "x,q,o,b,x,b,b,b,b,positive\n5\n")
      assert.matches("^FILE:2: ", boards "moves\nunknown\n5 1\n")
    end)

    it("is refused when empty, binary or past a limit", function()
      assert.equal("FILE: the file has no positions or moves in it", boards "Title\n\n")
      assert.matches("save it as UTF%-8", boards "\255\2545\0\n\0")
      assert.equal("FILE:2: the line is longer than 65536 bytes", boards("5\n" .. ("5"):rep(65537)))
      assert.equal(
        "FILE:100001: the file has more than 100000 entries",
        boards(("5\n"):rep(100001))
      )
      assert.equal("FILE: the file is larger than 16 MiB", boards(("\n"):rep(16 * 1024 * 1024 + 1)))
    end)

    it("is refused early when it is prose", function()
      assert.matches("^FILE:51: ", boards(("Lorem ipsum\n"):rep(1000)))
    end)

    it("is refused when it cannot be read", function()
      assert.matches("No such file", select(2, file.positions(path .. ".missing")))
      assert.matches("^%.: Is a directory", select(2, file.positions "."))
    end)
  end)
end)
