-- Which games the page shows, chosen while they stream past.
-- Games are grouped by pairing and outcome, so that a rare loss is kept among a million wins.

local MAX_GAMES = 2000

---@class tictactoe.Selection
---@field private groups table<string, table[]>
---@field private quota integer games kept of each group
---@field private kept integer
---@field private seen integer
---@field private crowded boolean some group had no room at all
---@field private firsts table<string, table<string, table>> by player and how the game ended for it
local Selection = {}
Selection.__index = Selection

---@return tictactoe.Selection
function Selection.new()
  local self = { groups = {}, quota = MAX_GAMES, kept = 0, seen = 0, crowded = false, firsts = {} }
  return setmetatable(self, Selection)
end

---@private
function Selection:lower_quota()
  self.quota = self.quota * 3 // 4
  for _, group in pairs(self.groups) do
    for i = #group, self.quota + 1, -1 do
      group[i], self.kept = nil, self.kept - 1
    end
  end
end

---@private
---@param record table
---@param side string
function Selection:note_first(record, side)
  local firsts = self.firsts[record[side]]
  if not firsts then
    firsts = {}
    self.firsts[record[side]] = firsts
  end
  local ending = record.result == side and "won" or record.reason
  if not firsts[ending] or record.game < firsts[ending].game then firsts[ending] = record end
end

---@param record table
function Selection:add(record)
  self.seen = self.seen + 1
  self:note_first(record, "X")
  self:note_first(record, "O")
  if self.crowded then return end
  local key = record.X .. "\0" .. record.O .. "\0" .. record.result .. record.reason
  local group = self.groups[key] or {}
  if #group >= self.quota then return end
  self.groups[key], group[#group + 1], self.kept = group, record, self.kept + 1
  while self.kept > MAX_GAMES and self.quota > 1 do
    self:lower_quota()
  end
  if self.kept > MAX_GAMES then
    self.groups[key], self.crowded = nil, true
  end
end

---@private
---@param shown integer
---@return string
function Selection:scope(shown)
  if shown == self.seen then return "Every game is here." end
  local rule = ("the first %d of each pairing, colour and outcome"):format(self.quota)
  if self.crowded then
    rule = "one of each outcome for the earliest pairings, and for every player"
  end
  return ("A selection of %d of the %d games: %s."):format(shown, self.seen, rule)
end

---@return table[] games in schedule order
---@return string scope a sentence that says which they are
function Selection:finish()
  local games, taken = {}, {}
  for _, lists in ipairs { self.groups, self.firsts } do
    for _, list in pairs(lists) do
      for _, record in pairs(list) do
        if not taken[record] then
          games[#games + 1], taken[record] = record, true
        end
      end
    end
  end
  table.sort(games, function(a, b)
    return a.game < b.game
  end)
  return games, self:scope(#games)
end

return Selection
