-- A bot file, run in this process with all its rights. Tournaments isolate files instead.
local check = require "tictactoe.check"

local file = {}

---A `require` that looks in a bot's folder first.
---@param folder string
---@param globals table
---@return fun(name: string): any
local function require_beside(folder, globals)
  local loaded = {}
  return function(name)
    if loaded[name] == nil then
      local path = package.searchpath(name, folder .. "?.lua;" .. folder .. "?/init.lua")
      if not path then return require(name) end
      loaded[name] = assert(loadfile(path, "t", globals))(name) or true
    end
    return loaded[name]
  end
end

---@param path string
---@return tictactoe.Bot
function file.load(path)
  -- Globals of its own, so that two bots with the same careless names do not collide.
  local globals = setmetatable({}, { __index = _G })
  local folder = path:match "^(.*/)init%.lua$"
  if folder then globals.require = require_beside(folder, globals) end
  local chunk, message = loadfile(path, "t", globals)
  if not chunk then check.fail("%s", message) end
  ---@cast chunk function
  local bot = chunk()
  if not check.callable.accepts(bot) then
    check.fail("%s must return a function(game, context), got %s", path, check.describe(bot))
  end
  return bot
end

return file
