-- Values and moves as people read them.
local words = {}

---@param count integer
---@param one string
---@param many? string default: `one` and an s
---@return string
function words.count(count, one, many)
  local digits = tostring(count):reverse():gsub("%d%d%d", "%0,"):reverse():gsub("^,", "")
  return digits .. " " .. (count == 1 and one or many or one .. "s")
end

---@param value tictactoe.Value
---@return string
function words.value(value)
  if value.result == "draw" then return "a draw" end
  local distance = value.plies and " in " .. words.count(value.plies, "ply", "plies") or ""
  return value.result .. " wins" .. distance
end

---Text that `--moves` reads back.
---@param rules tictactoe.Rules
---@param cells integer[]
---@return string
function words.moves(rules, cells)
  local names = {}
  for i, cell in ipairs(cells) do
    names[i] = rules:name(cell)
  end
  return table.concat(names, " ")
end

return words
