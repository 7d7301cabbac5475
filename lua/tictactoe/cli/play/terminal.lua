-- The keyboard and the screen.
-- Only the wait for a key changes the terminal's state, so it is left as it was found whatever a
-- bot does, and Ctrl-C reaches a bot that never returns.
local keys = require "tictactoe.cli.play.keys"
local uv = require "luv"

local NORMAL_MODE, RAW_MODE = 0, 1
local ESCAPE_WAIT_MS = 50
local SIGNALS = { "sigint", "sigterm", "sighup", "sigquit", "sigwinch" }

---@class tictactoe.Terminal
---@field private tty any
---@field private timer any
---@field private signals table<string, any>
---@field private pressed string[]
---@field private partial string
---@field private listening boolean
local Terminal = {}
Terminal.__index = Terminal

---@return tictactoe.Terminal
function Terminal.open()
  local self = setmetatable({
    tty = assert(uv.new_tty(0, true)),
    timer = uv.new_timer(),
    signals = {},
    pressed = {},
    partial = "",
    listening = false,
  }, Terminal)
  for _, name in ipairs(SIGNALS) do
    self.signals[name] = uv.new_signal()
  end
  self:make_room()
  return self
end

---@return integer columns, integer rows
function Terminal:size()
  local columns, rows = self.tty:get_winsize()
  if not columns or columns == 0 or rows == 0 then return 80, 24 end
  return columns, rows
end

---Scrolls what is on the screen into the history, where drawing cannot overwrite it.
function Terminal:make_room()
  local _, rows = self:size()
  io.stdout:write(("\n"):rep(rows - 1))
end

---Replaces the screen, leaving the cursor after the last line.
---@param lines string[]
function Terminal.draw(lines)
  io.stdout:write("\27[H", table.concat(lines, "\27[K\n"), "\27[J")
  io.stdout:flush()
end

---@private
---@param key string
function Terminal:press(key)
  self.pressed[#self.pressed + 1] = key
end

---Takes the keyboard, and the signals that would otherwise leave it taken.
function Terminal:listen()
  if self.listening then return end
  self.listening = true
  for name, signal in pairs(self.signals) do
    signal:start(name, function()
      self:press(name)
    end)
  end
  self.tty:set_mode(RAW_MODE)
  self.tty:read_start(function(_, bytes)
    if bytes then
      self.partial = keys.decode(self.partial .. bytes, self.pressed)
    else
      self:press "eof"
    end
  end)
end

function Terminal:release()
  self.listening = false
  self.tty:read_stop()
  self.tty:set_mode(NORMAL_MODE)
  for _, signal in pairs(self.signals) do
    signal:stop()
  end
end

---@param milliseconds? integer how long to wait; for ever if nil
---@return string key a key, a signal's name, or "timeout"
function Terminal:key(milliseconds)
  self:listen()
  while not self.pressed[1] do
    local wait = self.partial ~= "" and ESCAPE_WAIT_MS or milliseconds
    if wait then
      uv.update_time()
      self.timer:start(wait, 0, function()
        self:press(self.partial ~= "" and "escape" or "timeout")
        self.partial = ""
        uv.stop()
      end)
    end
    uv.run "once"
    self.timer:stop()
  end
  return table.remove(self.pressed, 1)
end

function Terminal:suspend()
  self:release()
  uv.kill(0, "sigtstp")
  self:make_room()
end

function Terminal:close()
  self:release()
  self.tty:close()
  self.timer:close()
  for _, signal in pairs(self.signals) do
    signal:close()
  end
  uv.run "nowait"
  io.stdout:write "\n"
end

Terminal.__close = Terminal.close

return Terminal
