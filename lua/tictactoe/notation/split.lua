-- Cutting text into pieces. Every pattern here runs in linear time.
local split = {}

-- Typographic characters that word processors and drawn boards put in place of plain ones.
local PLAIN = {
  ["\239\187\191"] = "", -- byte-order mark
  ["\226\128\139"] = "", -- zero-width space
  ["\194\160"] = " ", -- no-break space
  ["·"] = ".",
  ["…"] = "...",
  ["−"] = "-",
  ["–"] = "-",
  ["“"] = '"',
  ["”"] = '"',
  ["‘"] = "'",
  ["’"] = "'",
  ["│"] = "|",
  ["┃"] = "|",
  ["║"] = "|",
}
local BOX_DRAWING = "\226[\148\149][\128-\191]"

---Text with line feeds for line ends and ASCII for typographic characters.
---@param source string
---@return string
function split.plain(source)
  if not source:find "[\r\128-\255]" then return source end
  return (source:gsub("\r\n?", "\n"):gsub("[\194-\239][\128-\191]+", PLAIN):gsub(BOX_DRAWING, "="))
end

---@param source string
---@return string
function split.trim(source)
  local first = source:find "%S"
  return first and source:match("^.*%S", first) or ""
end

---Drops one pair of quotes around the whole text.
---@param source string
---@return string
function split.unquote(source)
  return source:match '^%s*"([^"]*)"%s*$' or source:match "^%s*'([^']*)'%s*$" or source
end

---Every match of a pattern.
---@param source string
---@param pattern string
---@return any[]
function split.matches(source, pattern)
  local pieces, count = {}, 0
  for piece in source:gmatch(pattern) do
    count = count + 1
    pieces[count] = piece
  end
  return pieces
end

---The pieces between separators, empty ones included.
---@param source string
---@param separators string the inside of a character class
---@return string[]
function split.at(source, separators)
  local pattern = "([^" .. separators .. "]*)[" .. separators .. "]"
  return split.matches(source .. separators:sub(1, 1), pattern)
end

return split
