-- A progress bar with the time left. It draws on standard error, and only when that is a terminal.
local uv = require "luv"

local WIDTH = 24
local REDRAW_SECONDS = 0.1
local CLEAR_LINE = "\r\27[K"

---@class tictactoe.Progress
---@field private total integer
---@field private unit string
---@field private due number when to draw next; never, without a terminal
---@field private started number
---@field private done_at_start integer work of an earlier run, which says nothing about our pace
---@field private drawn? boolean
local Progress = {}
Progress.__index = Progress

---@return number
local function now()
  return uv.hrtime() / 1e9
end

---@param seconds number
---@return string
local function duration(seconds)
  local whole = math.ceil(math.min(seconds, 1e9))
  if whole >= 3600 then
    return ("%d:%02d:%02d"):format(whole // 3600, whole // 60 % 60, whole % 60)
  end
  return ("%d:%02d"):format(whole // 60, whole % 60)
end

---Cheap enough to call for every item.
---@param done integer
function Progress:update(done)
  local time = now()
  if time < self.due then return end
  self.due, self.drawn = time + REDRAW_SECONDS, true
  local filled = math.min(WIDTH, WIDTH * done // math.max(self.total, 1))
  local line = ("[%s%s] %d/%d %s"):format(
    ("#"):rep(filled),
    ("-"):rep(WIDTH - filled),
    done,
    self.total,
    self.unit
  )
  if done > self.done_at_start then
    local pace = (time - self.started) / (done - self.done_at_start)
    line = ("%s, %s left"):format(line, duration(pace * (self.total - done)))
  end
  io.stderr:write(CLEAR_LINE, line)
end

---Wipes the bar, so that other output can follow. The next update draws it again.
function Progress:close()
  if self.drawn then io.stderr:write(CLEAR_LINE) end
  self.drawn = false
end
Progress.__close = Progress.close

local progress = {}

---@param total integer
---@param unit string what is counted, such as "games"
---@param done? integer how many were done before this run
---@return tictactoe.Progress
function progress.new(total, unit, done)
  local visible = uv.guess_handle(2) == "tty" and os.getenv "TERM" ~= "dumb"
  local bar = { total = total, unit = unit, started = now(), done_at_start = done or 0 }
  bar.due = visible and bar.started + REDRAW_SECONDS or math.huge
  return setmetatable(bar, Progress)
end

return progress
