-- What the arena's specs share. Lua 5.4 only, so they require it inside their tagged `describe`.
local json = require "dkjson"
local shell = require "spec.support.shell"
local ttt = require "tictactoe"
local uv = require "luv"

local arena = {}

arena.COMMAND = shell.LUA .. " " .. shell.quote(uv.cwd() .. "/lua/bin/tictactoe")
arena.RANDOM = "return function(game) local m = game:moves() return m[math.random(#m)] end"
arena.FIRST = "return function(game) return game:moves()[1] end"

local Folder = {}
Folder.__index = Folder

function arena.folder()
  return setmetatable({ root = assert(uv.fs_mkdtemp(uv.os_tmpdir() .. "/arena-XXXXXX")) }, Folder)
end

function Folder:path(name)
  return self.root .. "/" .. name
end

function Folder:write(name, text)
  for stop in name:gmatch "()/" do
    uv.fs_mkdir(self:path(name:sub(1, stop)), tonumber("700", 8))
  end
  shell.write(self:path(name), text)
  return self:path(name)
end

function Folder:read(name)
  return shell.read(self:path(name))
end

function Folder:script(name, text)
  assert(uv.fs_chmod(self:write(name, "#!/bin/sh\n" .. text .. "\n"), tonumber("700", 8)))
  return self:path(name)
end

-- The spec of a mock Gomocup engine with one habit; it logs what it is told in `log`.
function Folder:engine(name, habit, log)
  local mock = shell.quote(uv.cwd() .. "/spec/support/mock_engine.lua")
  local line = ("exec %s %s %s %s"):format(shell.LUA, mock, habit or "none", log or "")
  return "brain:" .. self:script(name, line)
end

-- Runs the command in the folder; gives its output, status and messages.
function Folder:run(arguments)
  return shell.run(("cd %s && %s %s"):format(shell.quote(self.root), arena.COMMAND, arguments))
end

function Folder:json(arguments)
  local output, status, messages = self:run(arguments .. " --format json")
  assert(status == 0, messages)
  return assert(json.decode(output))
end

-- Starts the command in the background; gives its pid, and a function that waits for its status.
function Folder:start(arguments)
  local line, status = ("exec %s %s >stdout 2>stderr"):format(arena.COMMAND, arguments), nil
  local child, pid
  child, pid = assert(uv.spawn("sh", { args = { "-c", line }, cwd = self.root }, function(code)
    status = code
    child:close()
  end))
  return pid, function()
    uv.run()
    return status
  end
end

function Folder:size(name)
  return (uv.fs_stat(self:path(name)) or { size = 0 }).size
end

function Folder:remove()
  shell.run("rm -rf " .. shell.quote(self.root))
end

-- Gives the condition's value once it has one.
function arena.await(condition)
  for _ = 1, 30000 do
    local value = condition()
    if value then return value end
    uv.sleep(2)
  end
  error "waited in vain"
end

-- The processes whose parent this is, from Linux's /proc.
function arena.children(pid)
  local found = {}
  for name in uv.fs_scandir_next, assert(uv.fs_scandir "/proc") do
    local file = tonumber(name) and io.open("/proc/" .. name .. "/stat")
    local parent = file and (file:read "a" or ""):match "%) %S (%d+)"
    if file then file:close() end
    if tonumber(parent or "") == pid then found[#found + 1] = tonumber(name) end
  end
  return found
end

function arena.is_running(pid)
  local file <close> = io.open("/proc/" .. pid .. "/stat")
  return file ~= nil and (file:read "a" or ""):find "%) [^ZX]" ~= nil
end

-- A tournament's records, and its result.
function arena.games(options)
  local records = {}
  options.seed = options.seed or 1
  function options.on_game(record)
    records[#records + 1] = record
  end
  return records, ttt.tournament(options)
end

-- The game lines of a tournament file's text, in order of their numbers.
function arena.game_lines(text)
  local lines = {}
  for line, number in text:gmatch '({"game":(%d+)[^\n]*)' do
    assert(not lines[tonumber(number)], "a game stands twice")
    lines[tonumber(number)] = line
  end
  return lines
end

return arena
