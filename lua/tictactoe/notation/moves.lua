-- Lists of moves, as text or in a table, played onto a game.
local numbering = require "tictactoe.notation.numbering"
local split = require "tictactoe.notation.split"
local text = require "tictactoe.text"

local moves = {}

local SEPARATORS = "%s,;()%[%]{}\"'"
local WORD_AND_GAP = "([^" .. SEPARATORS .. "]+)([" .. SEPARATORS .. "]*)"
local PAIRS_ADVICE = "set the option coords=row,column, coords=x,y, coords=offset or coords=cells"

local DIGITS = {}
for digit = 0, 9 do
  DIGITS[tostring(digit)] = digit
end

---A cell number (in text under gravity, a column), a name, or a pair of coordinates.
---@alias tictactoe.WrittenMove number|string|number[]

---@param source string
---@return (number|string)[] words
---@return string[] gaps what follows each word
local function scan(source)
  local words, gaps, count = {}, {}, 0
  if source:find("-", 1, true) then source = source:gsub("(%w)%-%f[%w]", "%1 ") end -- "5-1-9"
  if source:find(".", 1, true) then source = source:gsub("(%d)%.0%f[^%w.]", "%1") end -- "5.0"
  for word, gap in source:gmatch(WORD_AND_GAP) do
    if not word:find "^%a+%d[^%a]*%a" then
      count = count + 1
      words[count] = word
    else
      for name in word:gmatch "%a+[^%a]*" do
        count = count + 1
        words[count], gaps[count] = name, ""
      end
    end
    gaps[count] = gap
  end
  return words, gaps
end

---@param word any
---@return number?
local function whole_number(word)
  return DIGITS[word] or type(word) == "string" and word:find "^[+-]?%d+$" and tonumber(word) or nil
end

---What a list of plain numbers looks like.
---@param words string[]
---@param gaps string[]
---@param rules tictactoe.Rules
---@return "cells"|"offset"|"pairs"
local function appearance(words, gaps, rules)
  if #words == 0 or #words % 2 == 1 or not rules.width or rules.layers > 1 then return "cells" end
  local longest, inner = math.max(rules.width, rules.height), gaps[1]:gsub(" +", " ")
  local joined, grouped, uneven, fit, negative = true, true, false, true, false
  for i, word in ipairs(words) do
    local number = whole_number(word)
    if not number then return "cells" end
    negative, fit = negative or number < 0, fit and number <= longest
    if i % 2 == 1 then
      joined = joined and gaps[i]:find "[,;\t]" ~= nil
      grouped = grouped and gaps[i] == gaps[1]
    elseif i < #words then
      local differs = gaps[i] ~= inner and gaps[i]:gsub(" +", " ") ~= inner
      grouped, uneven = grouped and differs, uneven or differs
    end
    if not (joined or grouped) then return "cells" end
  end
  if negative and joined and not rules.gravity then return "offset" end
  local paired = (joined and uneven) or (#words > 2 and grouped)
  local lone_pair = #words == 2 and joined and not rules.gravity
  return fit and (paired or lone_pair) and "pairs" or "cells"
end

---@param source string
---@param rules tictactoe.Rules
---@return "cells"|"offset"|"pairs"
function moves.appearance(source, rules)
  local words, gaps = scan(source)
  return appearance(words, gaps, rules)
end

---@param words string[]
---@return tictactoe.WrittenMove[]?
---@return string? problem
local function in_pairs(words)
  local written = {}
  for i = 1, #words, 2 do
    local first, second = whole_number(words[i]), whole_number(words[i + 1])
    if not (first and second) then
      return nil, ("move %d is not a pair of numbers"):format(#written + 1)
    end
    written[#written + 1] = { first, second }
  end
  return written
end

---@param game tictactoe.Game
---@param column number from 1
---@param shown string
---@return integer? cell
---@return string? problem
local function drop(game, column, shown)
  local on_board = column >= 1 and column <= game.rules.width
  local cell = on_board and game:landing(column)
  if cell then return cell end
  return nil,
    ("column %s is %s"):format(text.shorten(shown, 20), on_board and "full" or "off the board")
end

---@param game tictactoe.Game
---@param move any
---@param options tictactoe.NotationOptions
---@return integer? cell
---@return string? problem
local function find_cell(game, move, options)
  local rules = game.rules
  if type(move) == "table" then
    local first, second = rawget(move, 1), rawget(move, 2)
    if type(first) ~= "number" or type(second) ~= "number" or rawget(move, 3) ~= nil then
      return nil, "expected a cell or a pair of numbers, got another table"
    elseif not options.coords or options.coords == "cells" then
      return nil, "a pair of numbers is ambiguous: set the option coords=row,column or coords=x,y"
    end
    local cell = numbering.pair(rules, options, first, second)
    return cell, not cell and ("%s,%s is off the board"):format(first, second) or nil
  elseif type(move) == "number" then
    local cell = numbering.cell(rules, options, move)
    return cell, not cell and ("there is no cell %s"):format(move) or nil
  elseif type(move) ~= "string" then
    return nil, ("expected a cell, got %s"):format(text.quote(move))
  end
  local number = whole_number(move)
  if number and rules.gravity then
    return drop(game, number + 1 - (options.base or 1), move)
  elseif number then
    return find_cell(game, number, options)
  elseif rules.gravity and move:find "^%a$" then
    return drop(game, move:lower():byte() - 96, move)
  end
  local cell = rules:cell(move)
  return cell, not cell and ("%s is not a cell of this board"):format(text.quote(move)) or nil
end

---@param move any
---@param options tictactoe.NotationOptions
---@return string
local function advice_for(move, options)
  local pair = type(move) == "table" and options.coords and move or { move }
  for i = 1, 2 do
    local number = rawget(pair, i)
    if (number == 0 or number == "0") and options.base ~= 0 and options.coords ~= "offset" then
      return "; if the numbers count from 0, set the option base=0"
    end
  end
  return ""
end

---The cell that one written move stands for, if it can be played now.
---@param game tictactoe.Game
---@param move any
---@param options tictactoe.NotationOptions
---@return integer? cell
---@return string? problem
local function resolve(game, move, options)
  local cell, problem = find_cell(game, move, options)
  if cell and game:can_play(cell) then return cell end
  if not game:turn() then return nil, "the game is already over" end
  if not cell then return nil, problem end
  local number = type(move) == "number" and move or whole_number(move)
  local shown = number and ("cell %d"):format(number) or game.rules:name(cell)
  return nil, shown .. (game:at(cell) and " is already taken" or " would float above an empty cell")
end

---@param game tictactoe.Game
---@param written any[]
---@param count integer
---@param options tictactoe.NotationOptions
---@return tictactoe.Game?
---@return string? problem
local function play_written(game, written, count, options)
  for i = 1, count do
    local cell, problem = resolve(game, written[i], options)
    if not cell then
      -- A zero anywhere explains an earlier failure as well as its own.
      local advice = ""
      for later = i, count do
        advice = advice ~= "" and advice or advice_for(written[later], options)
      end
      return nil, ("move %d: %s%s"):format(i, problem, advice)
    end
    game:play(cell)
  end
  return game
end

---@param game tictactoe.Game
---@param list table
---@param options tictactoe.NotationOptions
---@return tictactoe.Game?
---@return string? problem
function moves.play_table(game, list, options)
  local count = 0
  for key in next, list do
    if type(key) ~= "number" or key < 1 or key % 1 ~= 0 then
      return nil, ("the moves should be an array, but have key %s"):format(text.quote(key))
    end
    count = count + 1
  end
  return play_written(game, list, count, options)
end

---@param source string
---@param rules tictactoe.Rules
---@param options tictactoe.NotationOptions
---@return tictactoe.WrittenMove[]? written
---@return tictactoe.NotationOptions|string options those to read them with, or the problem
local function read_text(source, rules, options)
  local words, gaps = scan(split.plain(source))
  local coords = options.coords or appearance(words, gaps, rules)
  if coords == "pairs" then
    return nil, ("%s could be pairs of coordinates: %s"):format(text.quote(source), PAIRS_ADVICE)
  elseif coords == "cells" or not whole_number(words[1]) then
    return words, options
  end
  local written, problem = in_pairs(words)
  return written, problem or { coords = coords, base = options.base, numpad = options.numpad }
end

---@param game tictactoe.Game
---@param source string
---@param options tictactoe.NotationOptions
---@return tictactoe.Game?
---@return string? problem
function moves.play_text(game, source, options)
  local rules = game.rules
  local written, reading = read_text(source, rules, options)
  if not written then
    return nil, reading --[[@as string]]
  end
  local highest = (rules.gravity and rules.width or rules.cells) + (options.base or 1) - 1
  local only = #written == 1 and written[1]
  if highest <= 9 and type(only) == "string" and only:find "^%d+$" then
    written = split.matches(only, "%d")
  end
  return play_written(game, written, #written, reading --[[@as table]])
end

---The legal cell that a typed move stands for.
---@param game tictactoe.Game
---@param source string
---@param options tictactoe.NotationOptions
---@return integer? cell
---@return string? problem
function moves.read_one(game, source, options)
  local written, reading = read_text(source, game.rules, options)
  if not written or #written ~= 1 then
    return nil, ("%s is not one move"):format(text.quote(split.trim(source)))
  end
  return resolve(game, written[1], reading --[[@as table]])
end

return moves
