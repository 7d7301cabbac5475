-- The file of a running tournament: locked against a second writer, and only ever appended to.
local check = require "tictactoe.check"
local headers = require "tictactoe.arena.header"
local reader = require "tictactoe.arena.reader"
local sandbox = require "tictactoe.sandbox" ---@type tictactoe.sandbox
local text = require "tictactoe.text"
local uv = require "luv"

local journal = {}

local FLUSH_NANOSECONDS, SYNC_NANOSECONDS = 50e6, 10e9
local FLUSH_BYTES = 1 << 18
local MODE = tonumber("666", 8)

---@class tictactoe.Journal
---@field private path string
---@field private descriptor? integer
---@field private is_file boolean and not a pipe or a device, which has nothing to resume
---@field private waiting string[]
---@field private waiting_bytes integer
---@field private flush_due number
---@field private sync_due number
local Journal = {}
Journal.__index = Journal

---@private
---@param ok any
---@param message? string
---@return any
function Journal:expect(ok, message)
  if ok then return ok end
  return check.fail(
    "cannot write %s (%s); the same command resumes the run",
    text.printable(self.path),
    message
  )
end

function Journal:flush()
  -- Emptied first, so that after a failure nothing is written twice, or after a torn line.
  local bytes, now = table.concat(self.waiting), uv.hrtime()
  self.waiting, self.waiting_bytes, self.flush_due = {}, 0, now + FLUSH_NANOSECONDS
  while bytes ~= "" do
    bytes = bytes:sub(self:expect(uv.fs_write(self.descriptor, bytes)) + 1)
  end
  if self.is_file and now > self.sync_due then
    self.sync_due = now + SYNC_NANOSECONDS
    self:expect(uv.fs_fdatasync(self.descriptor))
  end
end

---@param lines string with their line ends
function Journal:append(lines)
  self.waiting[#self.waiting + 1], self.waiting_bytes = lines, self.waiting_bytes + #lines
  if self.waiting_bytes > FLUSH_BYTES or uv.hrtime() > self.flush_due then self:flush() end
end

---Counts the games that the file has, and makes it ready for more. It is not touched if it
---belongs to another tournament.
---@package
---@param board tictactoe.Scoreboard
function Journal:resume(board)
  local unended, has_header = false, false
  if self.is_file then
    local size
    size, unended = reader.read(self.path, {
      on_header = function(header)
        has_header = true
        local difference = headers.difference(header, board.header, true)
        return difference
          and ("cannot resume: %s. Put that back, or choose another file"):format(difference)
      end,
      on_game = function(record)
        return (board:restore(record))
      end,
    })
    if size < self:expect(uv.fs_fstat(self.descriptor)).size then
      self:expect(uv.fs_ftruncate(self.descriptor, size))
    end
  end
  if unended then self:append "\n" end
  if not has_header then self:append(headers.encode(board.header) .. "\n") end
  self:flush()
end

function Journal:close()
  if not self.descriptor then return end
  self.sync_due = 0
  local ok, failure = pcall(self.flush, self)
  uv.fs_close(self.descriptor)
  self.descriptor = nil
  if not ok then error(failure, 0) end
end

---The seed of the tournament that a file holds, if it exists and holds one.
---@param path string
---@return integer?
function journal.seed(path)
  local status, seed = uv.fs_stat(path), nil
  local function on_header(header)
    seed = header.seed
    return false
  end
  if status and status.type == "file" then
    reader.read(path, { on_header = on_header, on_game = error })
  end
  return seed
end

---@param path string
---@param board tictactoe.Scoreboard gets the games that the file holds
---@return tictactoe.Journal
function journal.open(path, board)
  if #headers.encode(board.header) > reader.MAX_LINE then
    check.fail(
      "out: the rules and pairings take more than the %d MiB of a line",
      reader.MAX_LINE >> 20
    )
  end
  local descriptor, message = uv.fs_open(path, "a", MODE)
  if not descriptor then check.fail("cannot write the games: %s", text.printable(message)) end
  local is_file = assert(uv.fs_fstat(descriptor)).type == "file"
  if is_file and not sandbox.lock(descriptor) then
    uv.fs_close(descriptor)
    check.fail("%s is locked: another tournament is writing to it", text.printable(path))
  end
  local fields = { path = path, descriptor = descriptor, is_file = is_file }
  fields.waiting, fields.waiting_bytes, fields.flush_due = {}, 0, 0
  fields.sync_due = uv.hrtime() + SYNC_NANOSECONDS
  local ok, failure = pcall(Journal.resume, setmetatable(fields, Journal), board)
  if not ok then
    uv.fs_close(descriptor)
    error(failure, 0)
  end
  return fields
end

return journal
