-- tictactoe brain: a bot as a Gomocup engine, on standard input and output.
local bots = require "tictactoe.bots"
local check = require "tictactoe.check"
local gomocup = require "tictactoe.cli.gomocup"
local input = require "tictactoe.cli.input"
local text = require "tictactoe.text"

local brain = {}

---Only the manager's clock limits it.
local DEFAULT_BOT = "search:time=3600"

local MIB, USUAL_TABLE_MIB = 2 ^ 20, 64
local MAX_LINE_BYTES = 65536

---@param command table
function brain.declare(command)
  command
    :argument("bot", "The bot that plays; by default, search for as long as the manager allows.")
    :args "?"
end

---Makes the bot now, so that a bad spec stops the command, and again if memory turns out short.
---@param spec string
---@return fun(bytes?: number): tictactoe.Bot
local function bot_maker(spec)
  local bot, allowed, resizable = bots.new(spec), USUAL_TABLE_MIB, false
  if bots.classify(spec) == "built-in" then
    local name, options = bots.parse(spec)
    resizable = not options.memory and require(bots.BUILT_IN[name]).options.memory ~= nil
  end
  return function(bytes)
    local memory = bytes and bytes > 0 and math.min(bytes / 2 / MIB, USUAL_TABLE_MIB)
      or USUAL_TABLE_MIB
    if resizable and memory ~= allowed then
      bot, allowed = bots.new(spec, { memory = memory }), memory
    end
    return bot
  end
end

---@param reply string
local function send(reply)
  assert(io.stdout:write(reply, "\n"))
  assert(io.stdout:flush())
end

---A bot file's `print`, in a form that a manager will not take for a move.
---@param ... any
local function print_message(...)
  local words = table.pack(...)
  for i = 1, words.n do
    words[i] = tostring(words[i])
  end
  send("MESSAGE " .. text.printable(table.concat(words, " ")))
end

---@param args { bot?: string }
function brain.run(args)
  rawset(_G, "print", print_message)
  io.output(io.stderr)
  local name = args.bot and "tictactoe " .. args.bot or "tictactoe"
  local session = gomocup.session(name, bot_maker(args.bot or DEFAULT_BOT))
  for line in input.lines(MAX_LINE_BYTES) do
    if #line > MAX_LINE_BYTES then
      check.fail("a line may have at most %d bytes", MAX_LINE_BYTES)
    end
    local reply = session:answer(line)
    if reply then send(reply) end
    if session.ended then break end
  end
end

return brain
