-- Tournaments through the command, by the wall clock. Needs Linux's taskset and GNU time.
-- Arguments, optional: the path of c-gomoku-cli; `memory`, for the slow test of that.
local measure = require "bench.measure"
local uv = require "luv"

local quote, short = measure.quote, measure.short
local ONE_CORE, TWO_CORES = "taskset -c 0 ", "taskset -c 0,1 "
local TRIES = 3

local peer, with_memory
for _, word in ipairs(arg) do
  with_memory, peer = with_memory or word == "memory", word ~= "memory" and word or peer
end

local folder = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/tictactoe-XXXXXX"))
local games_file, engine = folder .. "/games", folder .. "/pbrain-random"

---@param command string
---@param tries? integer
---@return number seconds the least of a few runs
local function time(command, tries)
  local best = math.huge
  for _ = 1, tries or TRIES do
    os.remove(games_file)
    local start = uv.hrtime()
    measure.output(command)
    best = math.min(best, (uv.hrtime() - start) / 1e9)
  end
  return best
end

---@param command string writes its games to the file
---@param game string a pattern that captures a game's moves there
---@param move string a pattern that matches each of them
---@return number
local function moves_a_second(command, game, move)
  local seconds = time(ONE_CORE .. command)
  local file <close> = assert(io.open(games_file))
  local count = 0
  for moves in file:read("a"):gmatch(game) do
    count = count + select(2, moves:gsub(move, ""))
  end
  return count / seconds
end

---@param name string
---@param count integer
---@param source string
---@return string folder
local function write_bots(name, count, source)
  local bots = folder .. "/" .. name
  assert(uv.fs_mkdir(bots, tonumber("700", 8)))
  for i = 1, count do
    assert(io.open(("%s/bot%d.lua"):format(bots, i), "w")):write(source):close()
  end
  return bots
end

local RANDOM = "return function(game) local m = game:moves() return m[math.random(#m)] end"
local STARTER = assert(io.open "lua/examples/starter.lua"):read "a"
local TOURNAMENT, OUT = "tictactoe tournament --seed 1 ", " --out " .. quote(games_file)
local pair = quote(write_bots("pair", 2, RANDOM))

local function against_the_peer()
  measure.output("cc -O2 bench/random_engine.c -o " .. quote(engine))
  local match = "%s -each tc=0/1 %s -engine name=a -engine name=b -games 2000 -sgf %s 2>&1"
  match = peer and match:format(quote(peer), quote("cmd=" .. engine), quote(games_file))
  local theirs = peer and moves_a_second(match, "%b()", ";[BW]%[")
  local function row(work, players, games, target)
    local command = ("%s%s --rules gomoku --games %d%s"):format(TOURNAMENT, players, games, OUT)
    local ours = moves_a_second(command, '"moves":(%b[])', "%d+")
    local figure = short(ours) .. " moves/s"
    if not theirs then return measure.row(work, figure) end
    figure = ("%s, %.2fx c-gomoku-cli (%s)"):format(figure, ours / theirs, short(theirs))
    measure.row(work, figure, target .. "x", ours >= target * theirs)
  end
  row("two isolated Lua bots, gomoku, --out", pair, 10000, 3)
  row("two outside engines, gomoku", (quote("brain:" .. engine) .. " "):rep(2), 2000, 1)
end

local function classes()
  local seconds =
    time(ONE_CORE .. TOURNAMENT .. quote(write_bots("class", 30, STARTER)) .. " --games 10")
  measure.row(
    "30 isolated bots, 10 games a pairing",
    ("%.2f s"):format(seconds),
    "1.5 s",
    seconds <= 1.5
  )
  seconds =
    time(ONE_CORE .. TOURNAMENT .. quote(write_bots("school", 300, STARTER)) .. " --games 2")
  measure.row("300 isolated bots, 2 games a pairing", ("%.2f s"):format(seconds))
end

local function jobs()
  local command = TWO_CORES
    .. TOURNAMENT
    .. pair
    .. " --rules gomoku --games 20000"
    .. OUT
    .. " --jobs "
  local one, two = math.huge, math.huge
  for _ = 1, 2 * TRIES do -- in turns, so that a busy spell of the machine slows both
    one, two = math.min(one, time(command .. 1, 1)), math.min(two, time(command .. 2, 1))
  end
  local gain = one / two
  measure.row("two jobs on two cores", ("%.2fx one job"):format(gain), "1.8x", gain >= 1.8)
end

---@param work string
---@param arguments string
local function memory(work, arguments)
  local function peak(games)
    os.remove(games_file)
    local command = "env time -f %%M %s%s --games %d 2>&1 >/dev/null"
    return tonumber(measure.output(command:format(TOURNAMENT, arguments, games))) / 1024
  end
  local small, large = peak(1000000), peak(10000000)
  local figure = ("%.1f MiB for 10M games, %.1f for 1M"):format(large, small)
  measure.row(work, figure, "the same", large <= 1.05 * small)
end

against_the_peer()
classes()
jobs()
memory("memory, built-in bots", "random random")
if with_memory then memory("memory, isolated bots, --out", pair .. OUT) end
measure.output("rm -r " .. quote(folder))
