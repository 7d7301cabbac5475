-- The flags that give a command a position and say how its numbers are to be read.
local notation = require "tictactoe.notation"
local ttt = require "tictactoe"

local flags = {}

---@param command any an argparse command
function flags.declare(command)
  command:option("--board", 'Start from a position, such as "X.O/.X./...".'):argname "TEXT"
  command:option("--moves", 'Start after these moves, such as "5 1 9" or "b2 a1".'):argname "TEXT"
  command
    :option("--base", "Read cells and coordinates as counted from 0 or 1.")
    :choices { "0", "1" }
  command:flag("--numpad", "Read rows as counted from the bottom, as on a keypad.")
  command:flag("--column-major", "Read cells as running down each column in turn.")
  command
    :option("--coords", "Read pairs of numbers as row,column or x,y or offset, or as cells.")
    :argname "ORDER"
end

---@param args table<string, any>
---@return tictactoe.NotationOptions
function flags.options(args)
  return notation.options {
    base = tonumber(args.base),
    numpad = args.numpad,
    column_major = args.column_major,
    coords = args.coords,
  }
end

---A message of the library, with the options it names written as flags.
---@param message string
---@return string
function flags.reword(message)
  return (
    message
      :gsub("set the option numpad=true", "use --numpad")
      :gsub("set the option base=", "use --base ")
      :gsub("set the option coords=", "use --coords ")
      :gsub(" coords=", " --coords ")
  )
end

---@param args table<string, any>
---@param rules any
---@return tictactoe.Game
function flags.game(args, rules)
  if args.board and args.moves then
    error("give --board or --moves, not both", 0)
  elseif not (args.board or args.moves) then
    return ttt.new(rules)
  end
  local read = args.board and notation.parse or notation.replay
  local game, problem = read(args.board or args.moves, rules, flags.options(args))
  return game
    or error((args.board and "--board: " or "--moves: ") .. flags.reword(problem or ""), 0)
end

return flags
