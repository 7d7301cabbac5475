-- `next`, `pairs` and `table.sort` for a box: unlike Lua's, they give one order in every run.
local key_order = require "tools" -- the box's C functions

local key_after, sorted_keys = key_order.key_after, key_order.sorted_keys
local has_only_number_keys = key_order.has_only_number_keys

local repeatable = {}

---For each table that `next` is going through, the key after each key.
local successors = setmetatable({}, { __mode = "k" })

local function successors_of(t)
  local keys, after = sorted_keys(t), {}
  for i, key in ipairs(keys) do
    after[key] = keys[i + 1]
  end
  successors[t] = after
  return after
end

function repeatable.next(t, key)
  if type(t) ~= "table" then
    error(("bad argument #1 to 'next' (table expected, got %s)"):format(type(t)), 2)
  end
  if key == nil then
    successors[t], key = nil, key_after(t)
  else
    local after = successors[t] or successors_of(t)
    repeat
      key = after[key] or key_after(t, key)
    until key == nil or rawget(t, key) ~= nil
  end
  if key == nil then return nil end
  return key, rawget(t, key)
end

function repeatable.pairs(t)
  local step, state, first = pairs(t)
  if step ~= next then return step, state, first end
  if type(state) ~= "table" then
    error(("bad argument #1 to 'pairs' (table expected, got %s)"):format(type(state)), 2)
  end
  if has_only_number_keys(state) then return next, state, first end
  local keys, place = sorted_keys(state), 0
  return function()
    repeat
      place = place + 1
    until keys[place] == nil or rawget(state, keys[place]) ~= nil
    return keys[place], rawget(state, keys[place])
  end,
    state,
    nil
end

-- On a long array Lua's sort may take a pivot from the clock, and so reorder equal items.
local LONG_ARRAY, quicksort = 256, table.sort

local function merge_sort(list, spare, low, high, before)
  if low >= high then return end
  local middle = (low + high) // 2
  merge_sort(list, spare, low, middle, before)
  merge_sort(list, spare, middle + 1, high, before)
  table.move(list, low, middle, low, spare)
  local left, right = low, middle + 1
  while left <= middle do
    if right <= high and before(list[right], spare[left]) then
      list[left + right - middle - 1], right = list[right], right + 1
    else
      list[left + right - middle - 1], left = spare[left], left + 1
    end
  end
end

function repeatable.sort(list, before)
  if not before or type(list) ~= "table" or #list <= LONG_ARRAY then
    return quicksort(list, before)
  end
  merge_sort(list, {}, 1, #list, before)
end

return repeatable
