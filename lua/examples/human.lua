-- You against a bot. A person is just another function that returns a cell.
--   lua human.lua [BOT] [RULES]
local ttt = require "tictactoe"

---@param game tictactoe.Game
---@return integer cell
local function human(game)
  print(game)
  while true do
    io.write "Your move: "
    local typed = (io.read() or os.exit(true)):match "%S*"
    local cell = game.rules:cell(typed) or tonumber(typed)
    local legal, reason = game:can_play(cell or typed)
    if legal then
      return cell --[[@as integer]]
    end
    print(reason)
  end
end

local record, final = ttt.play(human, arg[1] or "lines", { rules = arg[2] })
print(final)
print(({ X = "You win.", O = "You lose.", draw = "A draw." })[record.result])
