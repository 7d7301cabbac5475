-- A saved game in a file of its own.
local file = require "tictactoe.notation.file"
local text = require "tictactoe.text"
local ttt = require "tictactoe"
local uv = require "luv"

local save_file = {}

---No shell has seen a path that was typed during a game.
---@param path string
---@return string
local function expand_home(path)
  return path:find "^~/" and uv.os_homedir() .. path:sub(2) or path
end

---@param path string
---@return tictactoe.Game?
---@return string? problem
function save_file.read(path)
  local contents, problem = file.read(expand_home(path))
  if not contents then return nil, problem end
  local game, damage = ttt.load(contents)
  return game, damage and text.printable(path) .. ": " .. damage
end

---Replaces an earlier saved game, in one step, but never any other file.
---@param path string
---@param game tictactoe.Game
---@return boolean? saved
---@return string? problem
function save_file.write(path, game)
  local target = expand_home(path)
  target = uv.fs_realpath(target) or target
  local existing = uv.fs_stat(target)
  if existing and (existing.type ~= "file" or existing.size > 0 and not save_file.read(target)) then
    return nil, ("%s exists and is not a saved game: choose another name"):format(text.quote(path))
  end
  local draft = ("%s.%d.part"):format(target, uv.os_getpid())
  local handle, problem = io.open(draft, "wb")
  if handle then
    local _, write_problem = handle:write(game:save(), "\n")
    local _, close_problem = handle:close()
    problem = write_problem or close_problem or select(2, os.rename(draft, target))
  end
  if problem then
    os.remove(draft)
    return nil,
      ("cannot save to %s: %s"):format(text.quote(path), problem:match "^.*: (.*)$" or problem)
  end
  return true
end

return save_file
