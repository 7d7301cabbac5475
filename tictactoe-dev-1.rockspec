rockspec_format = "3.0"
package = "tictactoe"
version = "dev-1"

-- `luarocks make` builds the checkout. To pack or install from git, put your clone's URL here.
source = { url = "git+file:///path/to/tictactoe" }

description = {
  summary = "Tic-tac-toe, Connect Four, Qubic and Gomoku, with bots, tournaments and a solver",
  detailed = [[
    A C core plays any game that is a list of lines. It comes with opponents from easy to
    perfect, and runs tournaments between Lua bots in isolation. Lua 5.4; the library without
    tournaments or the command also runs on LuaJIT.
  ]],
  license = "MIT",
  labels = { "game", "ai" },
}

supported_platforms = { "unix" }

-- LuaJIT counts as Lua 5.1. Only tournaments and the command load the other three.
dependencies = { "lua >= 5.1, < 5.5, ~= 5.2, ~= 5.3", "luv >= 1.44", "argparse >= 0.7", "dkjson >= 2.5" }
test_dependencies = { "busted" }

build = {
  type = "make",
  install_target = "copy-files",
  variables = {
    LUA = "$(LUA)",
    LUA_INCDIR = "$(LUA_INCDIR)",
    CFLAGS = "$(CFLAGS)",
    LIBFLAG = "$(LIBFLAG)",
    INST_BINDIR = "$(BINDIR)",
    INST_LIBDIR = "$(LIBDIR)",
    INST_LUADIR = "$(LUADIR)",
  },
  copy_directories = { "docs" },
}

test = { type = "command", command = "make test" }
