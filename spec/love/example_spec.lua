local shell = require "spec.support.shell"

describe("the LÖVE example #arena #tools", function()
  it("plays games, keeps drawing while its opponent thinks, and quits in mid-thought", function()
    local output, status, messages = shell.run [[
      unset MAKEFLAGS && luajit=$(realpath "$(command -v luajit)") &&
      make -s LUA="$luajit" >&2 && eval "$(make -s env LUA="$luajit")" &&
      ALSOFT_DRIVERS=null timeout 120 xvfb-run -a love spec/love/driver
    ]]
    assert.equal(0, status, messages)
    assert.equal(
      "tictactoe: You lose\ntictactoe: Your move\ngomoku: Your move\ngomoku: Thinking\n",
      output
    )
  end)
end)
