-- A sanitizer or an emulator cannot start under these caps, hence the tag.
describe("with 256 MiB and 5 s, input far past a limit #arena #tools", function()
  local arena = require "spec.support.arena"
  local shell = require "spec.support.shell"

  local folder
  lazy_setup(function()
    folder = arena.folder()
    folder:write(
      "lines.lua",
      [[
      local line, lines = { 1, 2 }, {}
      for i = 1, 1e6 do lines[i] = line end
      require("tictactoe").new { cells = 2, lines = lines }]]
    )
    assert.equal(0, select(2, shell.run("truncate -s 4G " .. folder:path "huge.lua")))
  end)
  lazy_teardown(function()
    folder:remove()
  end)

  for _, case in ipairs {
    { "solve --rules 1000,1000,5", "at most 1024 cells" },
    { "solve --rules 32,32,5,layers=1000", "at most 1024 cells" },
    { "tournament lines.lua random --games 2", "at most 16384 lines", 0 },
    { "solve --file huge.lua", "larger than 16 MiB" },
    { "play --load huge.lua", "larger than 16 MiB" },
    { "tournament random lines --openings /dev/zero", "larger than 16 MiB" },
    { "tournament huge.lua random", "at most 16 MiB of source" },
    { "tournament random lines --out huge.lua", "a line may have at most 8 MiB" },
    { "report /dev/zero", "a line may have at most 8 MiB" },
    { "brain </dev/zero", "a line may have at most 65536 bytes" },
    { "tournament $(yes random | head -5000)", "at most 1000 players" },
    { "tournament random lines --games 1e12", "games must be a whole number" },
  } do
    it("is refused by " .. case[1], function()
      local capped = "cd %s; ulimit -v 262144; ulimit -t 5; %s %s 2>&1"
      local output, status = shell.run(capped:format(folder.root, arena.COMMAND, case[1]))
      assert.matches(case[2], output, 1, true)
      assert.equal(case[3] or 1, status)
    end)
  end
end)
