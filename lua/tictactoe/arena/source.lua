-- Reads a bot's files. That happens once, so a file edited during a run changes nothing in it.
local bots = require "tictactoe.bots"
local sandbox = require "tictactoe.sandbox" ---@type tictactoe.sandbox
local uv = require "luv"

local source = {}

local MAX_BYTES, MAX_FILES, MAX_DEPTH = 16 << 20, 1000, 8

---@class tictactoe.Source
---@field path string
---@field text string
---@field bytecode? string

---What a folder holds, by name, without hidden entries.
---@param folder string
---@return string[]
function source.entries(folder)
  local names, scan = {}, assert(uv.fs_scandir(folder))
  for name in uv.fs_scandir_next, scan do
    if not name:find "^%." then names[#names + 1] = name end
  end
  table.sort(names)
  return names
end

---Whether this is a folder with Lua files in it, and so was meant as a bot.
---@param path string
---@return boolean
function source.holds_lua(path)
  for _, name in ipairs(uv.fs_access(path .. "/", "R") and source.entries(path) or {}) do
    if bots.stem(name) then return true end
  end
  return false
end

---Every Lua file under a bot's folder, by the name that `require` knows it by. Links are not
---followed, as one could lead to another player.
---@param folder string
---@param prefix string
---@param depth integer
---@param found { name: string, path: string }[]
---@return { name: string, path: string }[]
local function find_modules(folder, prefix, depth, found)
  for _, entry in ipairs(source.entries(folder)) do
    local path, stem = folder .. entry, bots.stem(entry)
    local kind = assert(uv.fs_lstat(path)).type
    if kind == "file" and stem then
      local name = stem == "init" and depth > 0 and prefix:sub(1, -2) or prefix .. stem
      found[#found + 1] = { name = name, path = path }
    elseif kind == "directory" and depth < MAX_DEPTH and #found <= MAX_FILES then
      find_modules(path .. "/", prefix .. entry .. ".", depth + 1, found)
    end
  end
  return found
end

---@param path string
---@param room integer bytes
---@return tictactoe.Source
local function read_file(path, room)
  local status, failure = uv.fs_stat(path)
  if not status or status.type ~= "file" then error(failure or path .. ": not a file", 0) end
  if status.size > room then
    error(("%s: a bot may have at most %d MiB of source"):format(path, MAX_BYTES >> 20), 0)
  end
  local file <close>, message = io.open(path, "rb")
  if not file then error(message, 0) end
  -- As Lua's own loader does, pass over a byte-order mark and a "#!" line.
  local text = (file:read(status.size) or ""):gsub("^\239\187\191", ""):gsub("^#[^\r\n]*", "")
  local compiled, mistake = load(text, "@" .. path, "t")
  if text:find "^\255\254" or text:find "^\254\255" then
    mistake = path .. ": saved as UTF-16; save it as UTF-8"
  elseif text:find "^\27" then
    mistake = path .. ": bytecode is not allowed; hand in the source"
  end
  if not compiled then error(mistake, 0) end
  return { path = path, text = text }
end

---Reads and compiles a bot file and, for an init.lua, the files beside it. Raises what is wrong.
---@param path string
---@return tictactoe.Source main
---@return table<string, tictactoe.Source> modules
---@return string hash of all their text, whatever its line ends
function source.read(path)
  local folder = path:match "^(.*/)init%.lua$"
  if folder and not uv.fs_lstat(path) then error(folder .. " has no init.lua", 0) end
  local main, modules = read_file(path, MAX_BYTES), {}
  local found = folder and find_modules(folder, "", 0, {}) or {}
  if #found > MAX_FILES then
    error(("%s: a bot may have at most %d files"):format(folder, MAX_FILES), 0)
  end
  local texts, room = { main.text }, MAX_BYTES - #main.text
  for _, module in ipairs(found) do
    if module.path ~= path then
      local file = read_file(module.path, room)
      modules[module.name], room = file, room - #file.text
      texts[#texts + 1] = module.name .. "\0" .. file.text
    end
  end
  return main, modules, sandbox.hash((table.concat(texts, "\0"):gsub("\r\n", "\n")))
end

return source
