local text = require "tictactoe.text"

describe("users' text", function()
  it("keeps ordinary letters of any script", function()
    assert.equal("Zoë 五目 🙂", text.printable "Zoë 五目 🙂")
  end)

  it("shows controls and direction overrides as escapes", function()
    assert.equal("\\x1b[2J\\r\\n\\x00\\x7f", text.printable "\27[2J\r\n\0\127")
    assert.equal("\\u{9b}\\u{202e}", text.printable "\194\155\226\128\174")
  end)

  it("shows bytes that are not UTF-8 as escapes", function()
    assert.equal("Zo\\xeb", text.printable "Zo\235")
    assert.equal("\\xc0\\x9b \\xed\\xa0\\x80", text.printable "\192\155 \237\160\128")
  end)

  it("can keep its lines", function()
    assert.equal("a\n\tb\\x07", text.lines "a\r\n\tb\7")
  end)

  it("is measured in terminal columns", function()
    assert.equal(9, text.width "Zoë五目e\204\129!")
  end)

  it("is cut between characters", function()
    assert.equal("五...", text.shorten("五目並べ", 5))
    assert.equal('"' .. ("a"):rep(40) .. '..."', text.quote(("a"):rep(99)))
  end)
end)
