local shell = require "spec.support.shell"
local ttt = require "tictactoe"

describe("a bot file", function()
  local folder
  before_each(function()
    folder = shell.run("mktemp -d"):match "[^\n]+"
  end)
  after_each(function()
    shell.run("rm -r " .. shell.quote(folder))
  end)

  it("loads as Windows saves it, with globals of its own", function()
    shell.write(
      folder .. "/a.lua",
      "\239\187\191corner = 9\r\nreturn function()\r\n return corner\r\nend\r\n"
    )
    assert.equal(9, ttt.bot(folder .. "/a.lua")(ttt.new()))
    assert.is_nil(rawget(_G, "corner"))
  end)

  it("may require the files beside its init.lua", function()
    shell.write(folder .. "/init.lua", "return require 'brain'")
    shell.write(folder .. "/brain.lua", "return require('tictactoe').bot 'classic'")
    assert.equal(5, ttt.bot(folder .. "/")(ttt.new()))
  end)

  it("is refused if it is missing or returns no bot", function()
    shell.write(folder .. "/a.lua", "local function bot() end")
    assert.error_matches(function()
      ttt.bot(folder .. "/a.lua")
    end, "a.lua must return a function.*got nil")
    assert.error_matches(function()
      ttt.bot(folder .. "/b.lua")
    end, "cannot open .*b.lua")
  end)
end)
