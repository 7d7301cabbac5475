-- From the bytes that a terminal sends to the keys that were pressed.
local keys = {}

-- Named keys are words; any other key is the one character that it types.
local CONTROLS = {
  ["\r"] = "enter",
  ["\n"] = "enter",
  ["\t"] = "tab",
  ["\b"] = "backspace",
  ["\127"] = "backspace",
  ["\3"] = "sigint",
  ["\4"] = "eof",
  ["\0"] = "eof", -- what Ctrl-D becomes when it is typed while a bot thinks
  ["\12"] = "redraw",
  ["\21"] = "escape",
  ["\26"] = "suspend",
  ["\28"] = "sigquit",
}
local ARROWS = { A = "up", B = "down", C = "right", D = "left" }

---@param bytes string
---@param at integer
---@return string? key nil for a key that means nothing here
---@return integer? next_at nil when the rest of the key has not come yet
local function next_key(bytes, at)
  local final, after = bytes:match("^\27[%[O][0-?]*([@-~])()", at)
  if final then
    return ARROWS[final], after
  elseif bytes:find("^\27[%[O]?[0-?]*$", at) then
    return nil, nil
  end
  local character = bytes:match("^[\194-\244][\128-\191]*", at) or bytes:sub(at, at)
  local key = character == "\27" and "escape" or CONTROLS[character]
  return key or (character:byte() >= 32 and character or nil), at + #character
end

---@param bytes string
---@param pressed string[] receives the keys
---@return string rest the start of an escape sequence that is not yet complete
function keys.decode(bytes, pressed)
  local at = 1
  while at <= #bytes do
    local key, after = next_key(bytes, at)
    if not after then break end
    pressed[#pressed + 1], at = key, after
  end
  return bytes:sub(at)
end

return keys
