-- Lines from standard input, in bounded memory.
local input = {}

---An iterator like io.lines. A line of more than `most` bytes comes at once, cut one byte past
---that, and the rest of it is passed over.
---@param most integer
---@return fun(): string?
function input.lines(most)
  local was_cut = false
  return function()
    while was_cut do
      was_cut = (io.stdin:read(1) or "\n") ~= "\n"
    end
    local bytes = {}
    for byte in io.stdin:lines(1) do
      if byte == "\n" then return table.concat(bytes) end
      bytes[#bytes + 1] = byte
      was_cut = #bytes > most
      if was_cut then break end
    end
    return bytes[1] and table.concat(bytes)
  end
end

return input
