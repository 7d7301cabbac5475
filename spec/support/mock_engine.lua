-- A Gomocup engine that takes the first free cell.   mock_engine.lua HABIT [LOG]
local habit, log = arg[1], arg[2] and assert(io.open(arg[2], "a"))
local width, taken

local function say(line)
  io.stdout:write(line, habit == "chatty" and "\r" or "\r\n"):flush()
end

local function first_free()
  for cell = 0, math.huge do
    local point = ("%d,%d"):format(cell % width, math.floor(cell / width))
    if not taken[point] then return point end
  end
end

local HABITS = {
  crash = function()
    io.stderr:write "out of luck\n"
    os.exit(3)
  end,
  mute = function()
    say "MESSAGE thinking"
  end,
  babble = function()
    repeat
      say "DEBUG still thinking"
    until false
  end,
  off_board = function()
    say "99,0"
  end,
  taken = function()
    say "0,0"
  end,
  balk = function()
    say "ERROR too little memory"
  end,
  suggest = function()
    say("SUGGEST " .. first_free())
  end,
}

local function move()
  if HABITS[habit] then return HABITS[habit]() end
  local point = first_free()
  taken[point] = true
  if habit == "chatty" then
    io.stderr:write(("noise\n"):rep(50000))
    say("MESSAGE \1\2" .. ("9"):rep(70000) .. ",9")
    point = " 0" .. point:gsub(",", " , ")
  end
  say(point)
end

if habit == "slow" then os.execute "sleep 0.6" end
if habit == "chatty" then say "Mock 1.0, ready at 1,1" end
for line in io.lines() do
  if log then log:write(line:gsub("\r", ""), "\n"):flush() end
  local command, point = line:match "^%u*", line:match "%d+,%d+"
  if command == "START" or command == "RECTSTART" then
    width, taken = tonumber(line:match "%d+"), {}
    if habit ~= "silent" then say(habit == "refuse" and "ERROR unsupported size" or "OK") end
  elseif command == "RESTART" then
    taken = {}
    say(habit == "no_restart" and "UNKNOWN" or "OK")
  elseif command == "END" then
    break
  elseif point then
    taken[point] = true
  end
  if command == "PLAY" then say(point) end
  if command == "BEGIN" or command == "TURN" or command == "DONE" then move() end
end
