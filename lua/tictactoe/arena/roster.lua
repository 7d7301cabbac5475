-- Who plays: specs, files, folders and functions become players with names of their own.
local bots = require "tictactoe.bots"
local brain = require "tictactoe.bots.brain"
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local sandbox = require "tictactoe.sandbox" ---@type tictactoe.sandbox
local source = require "tictactoe.arena.source"
local text = require "tictactoe.text"
local ttt = require "tictactoe"
local uv = require "luv"

local roster = {}

roster.MAX_PLAYERS = 1000
local MAX_NAME = 1000

---@class tictactoe.Player
---@field name string
---@field kind "built-in"|"file"|"brain"|"function"
---@field hash string changes when the bot does
---@field spec? string a built-in bot's spec, or a path
---@field bot? tictactoe.Bot for those that can run in this process
---@field main? tictactoe.Source
---@field modules? table<string, tictactoe.Source>
---@field problem? string why a file cannot play

---@param path string
---@return string? # "file", "directory", ...
local function kind_of(path)
  local status = uv.fs_stat(path)
  return status and status.type
end

---@param path string
---@return tictactoe.Player
local function from_file(path)
  local folder = path:match "^(.*)/init%.lua$"
  local name = folder and (uv.fs_realpath(folder) or folder):match "[^/]*$"
    or bots.stem(path:match "[^/]*$")
  local ok, main, modules, hash = pcall(source.read, path)
  if ok then
    return { name = name or path, kind = "file", hash = hash, main = main, modules = modules }
  end
  if tostring(main):find "^[^\n]*interrupted!$" then error(main, 0) end
  return { name = name or path, kind = "file", hash = "", problem = text.printable(main) }
end

---@param spec string
---@param path string
---@return tictactoe.Player
local function from_engine(spec, path)
  path = brain.locate(path)
  local file <close>, hash = io.open(path, "rb"), ""
  for block in file and file:lines(1 << 20) or function() end do
    hash = sandbox.hash(hash .. block)
  end
  return { name = spec, kind = "brain", spec = path, hash = hash }
end

---@param bot tictactoe.Bot
---@return tictactoe.Player
local function from_callable(bot)
  local dumped, code = pcall(string.dump, bots.new(bot), true)
  local name = core.is_policy(bot) and tostring(bot) or "function"
  return { name = name, kind = "function", bot = bot, hash = sandbox.hash(dumped and code or name) }
end

---The paths of the bots that a spec stands for, if it is a file or a folder.
---@param spec string
---@return string[]?
local function paths_of(spec)
  local kind = bots.classify(spec)
  if kind == "brain" or bots.BUILT_IN[spec:match "^[^:]*"] then return nil end
  local found = kind_of(spec)
  if found ~= "directory" then
    if kind == "built-in" then return nil end
    return found and { spec } or check.fail("cannot find the bot %s", text.printable(spec))
  end
  local folder, paths = spec:gsub("/*$", "/", 1), {}
  if kind_of(folder .. "init.lua") then return { folder .. "init.lua" } end
  for _, entry in ipairs(source.entries(folder)) do
    local path, init = folder .. entry, folder .. entry .. "/init.lua"
    local is_bot_folder = kind_of(init) or source.holds_lua(path)
    paths[#paths + 1] = is_bot_folder and init or bots.stem(entry) and path or nil
  end
  if #paths == 0 then
    check.fail("the folder %s holds no bots (NAME.lua or NAME/init.lua)", text.printable(spec))
  end
  return paths
end

---@param spec string|tictactoe.Bot
---@return tictactoe.Player
local function from_spec(spec)
  if type(spec) ~= "string" then return from_callable(spec) end
  local kind, rest = bots.classify(spec)
  if kind == "brain" then return from_engine(spec, rest) end
  local hash = sandbox.hash(spec .. "\0" .. ttt._VERSION)
  return { name = spec, kind = "built-in", spec = spec, bot = bots.new(spec), hash = hash }
end

local NAME = check.kind(("a string of 1 to %d bytes"):format(MAX_NAME), function(value)
  return type(value) == "string" and #value >= 1 and #value <= MAX_NAME
end)

---@param entries any[]
---@return { name: string?, bot: any, path: string? }[]
local function expand(entries)
  local expanded = {}
  for _, entry in ipairs(entries) do
    local name, bot = nil, entry
    if type(entry) == "table" and not check.callable.accepts(entry) then
      name, bot = check.options(entry, { name = NAME, bot = check.anything }).name, entry.bot
    end
    local paths = type(bot) == "string" and paths_of(bot)
    for i = 1, paths and #paths or 1 do
      expanded[#expanded + 1] = { name = name, bot = bot, path = paths and paths[i] }
    end
    if #expanded > roster.MAX_PLAYERS then
      check.fail("a tournament takes at most %d players", roster.MAX_PLAYERS)
    end
  end
  return expanded
end

---The second "classic" becomes "classic-2", unless somebody has that name already.
---@param players tictactoe.Player[]
local function number_equal_names(players)
  local owners = {}
  for _, player in ipairs(players) do
    if not utf8.len(player.name) then player.name = text.printable(player.name) end
    owners[player.name] = owners[player.name] or player
  end
  for _, player in ipairs(players) do
    local stem, number = player.name, 1
    while (owners[player.name] or player) ~= player do
      number = number + 1
      player.name = ("%s-%d"):format(stem, number)
    end
    owners[player.name] = player
  end
end

---@param entries any[] each a spec, a folder, a bot, or `{ name =, bot = }`
---@return tictactoe.Player[] # those with a `problem` included
function roster.gather(entries)
  local players = {}
  for i, entry in ipairs(expand(entries)) do
    players[i] = entry.path and from_file(entry.path) or from_spec(entry.bot)
    players[i].name = entry.name or text.shorten(players[i].name, MAX_NAME)
  end
  number_equal_names(players)
  return players
end

return roster
