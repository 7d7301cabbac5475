-- A terminal to type into and look at, on a tmux server of its own.
local arena = require "spec.support.arena"
local shell = require "spec.support.shell"
local uv = require "luv"

local PATIENCE_SECONDS = 20

local Tmux = {}
Tmux.__index = Tmux

function Tmux:command(...)
  local words = { "tmux -u -f /dev/null -S", shell.quote(self.folder:path "socket") }
  for _, word in ipairs { ... } do
    words[#words + 1] = shell.quote(tostring(word))
  end
  local output, status, messages = shell.run(table.concat(words, " "))
  assert(status == 0, messages)
  return output
end

-- Starts a shell in a scratch folder.
function Tmux.start(columns, rows)
  local self = setmetatable({ folder = arena.folder() }, Tmux)
  local sh = "env -u NO_COLOR PS1='$ ' sh -i"
  self:command("new", "-d", "-x", columns or 80, "-y", rows or 24, "-c", self.folder.root, sh)
  self:wait_for "$"
  return self
end

function Tmux:stop()
  self:command "kill-server"
  self.folder:remove()
end

-- Presses keys by their tmux names; any other word is typed.
function Tmux:press(...)
  self:command("send-keys", ...)
end

function Tmux:screen()
  return self:command("capture-pane", "-p")
end

function Tmux:coloured_screen()
  return self:command("capture-pane", "-p", "-e")
end

-- Gives the screen once it shows `wanted`.
function Tmux:wait_for(wanted)
  local deadline = os.time() + PATIENCE_SECONDS
  local screen = self:screen()
  while not screen:find(wanted, 1, true) do
    assert(os.time() < deadline, ("waited for %q on this screen:\n%s"):format(wanted, screen))
    uv.sleep(20)
    screen = self:screen()
  end
  return screen
end

return Tmux
