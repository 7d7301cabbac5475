-- Start-up, and each command on small and large input, by the wall clock.
local measure = require "bench.measure"
local uv = require "luv"

local folder = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/tictactoe-XXXXXX"))
local games = measure.quote(folder .. "/games.jsonl")
local lua, million = measure.quote(arg[-1]), "tournament classic random --games 1000000 --seed 1"

---Prints the least of some runs, with the start of a shell included.
---@param name string
---@param command string
---@param prepare? function
local function time(name, command, prepare)
  local best, spent = math.huge, 0
  repeat
    if prepare then prepare() end
    local start = uv.hrtime()
    measure.output(("exec %s </dev/null >/dev/null 2>&1"):format(command))
    local seconds = (uv.hrtime() - start) / 1e9
    best, spent = math.min(best, seconds), spent + seconds
  until spent > 2
  measure.row(name, measure.duration(best))
end

time("an empty script", lua .. " -e ''")
for _, rules in ipairs { "tictactoe", "32,32,5" } do
  time(
    "require and ttt.new, " .. rules,
    ([[%s -e 'require("tictactoe").new "%s"']]):format(lua, rules)
  )
end

for _, arguments in ipairs {
  "play",
  "brain",
  "solve",
  "solve --rules 5,5,4 --weak",
  "tournament classic random",
  "tournament classic lua/examples/starter.lua",
  "versus lines classic --rules 19,19,6 --seed 1",
  "grade classic",
  "grade lines --rules connect4 --seed 1",
  "grade lines --rules 9,7,4,gravity --seed 1",
  "grade lines --rules gomoku --seed 1",
} do
  time(arguments, "tictactoe " .. arguments)
end

local writing = ("tictactoe %s --out %s"):format(million, games)
time("a million games to a file", writing, function()
  os.remove(folder .. "/games.jsonl")
end)
time("resuming that file", writing)
for _, format in ipairs { "table", "html", "sgf" } do
  time("its report as " .. format, ("tictactoe report %s --format %s"):format(games, format))
end
measure.output("rm -r " .. measure.quote(folder))
