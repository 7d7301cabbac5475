-- A game between people and bots, and what can be typed during it. It reads and prints nothing.
local check = require "tictactoe.check"
local commands = require "tictactoe.cli.play.commands"
local moves = require "tictactoe.notation.moves"
local split = require "tictactoe.notation.split"
local text = require "tictactoe.text"
local ttt = require "tictactoe"

---@class tictactoe.Seat
---@field name string
---@field bot? tictactoe.Bot none for a person
---@field context? table

---@class tictactoe.Session
---@field game tictactoe.Game
---@field seats table<string, tictactoe.Seat>
---@field seed integer
---@field notation tictactoe.NotationOptions
---@field hinted? integer the cell just suggested
---@field closed? boolean
local Session = {}
Session.__index = Session

Session.COMMANDS = "undo, hint, save FILE, load FILE, new, quit"

Session.MAX_ENTRY_BYTES = 4096

local SEED_RANGE = 1 << 53

---@param game tictactoe.Game
---@param setup { X: string, O: string, seed: any, notation: tictactoe.NotationOptions }
---@return tictactoe.Session
function Session.new(game, setup)
  local self = setmetatable({ seats = {}, notation = setup.notation }, Session)
  self.seed =
    math.floor(check.argument("seed", setup.seed or math.random(SEED_RANGE) - 1, check.seed))
  math.randomseed(self.seed)
  for _, side in ipairs { "X", "O" } do
    local spec = setup[side]
    self.seats[side] =
      { name = text.printable(spec), bot = spec ~= "human" and ttt.bot(spec) or nil }
  end
  self:start(game)
  return self
end

---@param game tictactoe.Game
function Session:start(game)
  self.game = game
  for side, seat in pairs(self.seats) do
    seat.context = { side = side, seed = self.seed, memory = {} }
  end
  self.seed = (self.seed + 1) % SEED_RANGE
end

---@return boolean
function Session:is_over()
  return self.game:result() ~= nil or self.game:dead()
end

---@return boolean
function Session:is_bots_turn()
  return not self:is_over() and self.seats[self.game:turn()].bot ~= nil
end

---Whether bots play both sides.
---@return boolean
function Session:is_watched()
  return self.seats.X.bot ~= nil and self.seats.O.bot ~= nil
end

---A side, with the name of its bot.
---@param side string
---@return string
function Session:player(side)
  local seat = self.seats[side]
  return seat.bot and ("%s (%s)"):format(side, seat.name) or side
end

---@param cell integer
---@return string
function Session:name(cell)
  local rules = self.game.rules
  return rules.gravity and "column " .. rules:coords(cell) - 1 + (self.notation.base or 1)
    or rules:name(cell)
end

---How a move is typed under these rules.
---@return string
function Session:example()
  local rules, base = self.game.rules, self.notation.base or 1
  if rules.gravity then return ("a column, %d-%d"):format(base, rules.width - 1 + base) end
  local range = ("%d-%d"):format(base, rules.cells - 1 + base)
  if not rules.width then return "a cell, " .. range end
  local centre = rules:cell(rules.width // 2 + 1, rules.height // 2 + 1) --[[@as integer]]
  return ("%sa name like %s"):format(rules.cells <= 9 and range .. " or " or "", rules:name(centre))
end

---@return string
function Session:verdict()
  local game = self.game
  local result = game:result()
  if result == "draw" then
    return "Draw: the board is full."
  elseif not result then
    return "Draw: the position is dead, as nobody can complete a line."
  end
  local names = {}
  for cell in game:winning_lines()[1]:each() do
    names[#names + 1] = game.rules:name(cell)
  end
  local loser = result == "X" and "O" or "X"
  local how = game.rules.misere and (", as %s completed "):format(loser) or " with "
  return self:player(result) .. " wins" .. how .. table.concat(names, " ") .. "."
end

---@param cell integer a legal move
---@return string report
function Session:play(cell)
  local player = self:player(self.game:turn() --[[@as string]])
  self.game:play(cell)
  self.hinted = nil
  return ("%s played %s."):format(player, self:name(cell))
end

---@return string report
function Session:play_bot()
  local side = self.game:turn() --[[@as string]]
  local seat = self.seats[side]
  local cell = seat.bot(self.game:clone(), seat.context)
  local legal, reason = self.game:can_play(cell)
  if not legal then error(("%s made an illegal move: %s"):format(self:player(side), reason), 0) end
  return self:play(math.floor(cell))
end

local SHORT = { u = "undo", h = "hint", n = "new", q = "quit", exit = "quit", ["?"] = "help" }

---The legal cell that an entry stands for.
---@param entry string
---@return integer? cell
---@return string? problem
function Session:read_move(entry)
  if self:is_over() then return nil, "the game is over: type new, undo or quit" end
  return moves.read_one(self.game, entry, self.notation)
end

---Carries out a typed move or command. A refused one changes nothing.
---@param entry string
---@return string? report
---@return string? complaint
function Session:enter(entry)
  self.hinted = nil
  if #entry > Session.MAX_ENTRY_BYTES then return nil, "the entry is too long" end
  local word, rest = split.plain(entry):match "^%s*(%S*)(.*)$"
  word = word:lower()
  local cell, problem = self:read_move(entry)
  local rules = self.game.rules
  local is_column = rules.gravity and word:find "^%a$" and word:byte() - 96 <= rules.width
  local command = commands[word] or not is_column and commands[SHORT[word]]
  if command then
    return command(self, split.unquote(split.trim(rest)))
  elseif cell and not self:is_bots_turn() then
    return self:play(cell)
  elseif word:find "^%a%a%a+$" then
    return nil, check.unknown("command", word, commands)
  end
  return nil, problem or "it is not your turn"
end

return Session
