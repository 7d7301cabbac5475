-- What the benchmarks share: timing, and one way to print a figure beside its target.
local measure = {}

---The best rate, in units a second of processor time, over several runs of `work`.
---@param work fun(): number does some work and returns how much
---@param seconds? number how long to keep trying; default 1
---@return number
function measure.rate(work, seconds)
  local best, stop = 0, os.clock() + (seconds or 1)
  repeat
    local start, done = os.clock(), 0
    repeat
      done = done + work()
    until os.clock() - start > (seconds or 1) / 10
    best = math.max(best, done / (os.clock() - start))
  until os.clock() > stop
  return best
end

---Wraps a call so that reading the clock costs little beside it.
---@param call fun(): number? returns how much it did, if not 1
---@return fun(): number
function measure.batched(call)
  local size = 1
  return function()
    local start, done = os.clock(), 0
    for _ = 1, size do
      done = done + (call() or 1)
    end
    if os.clock() - start < 0.001 then size = size * 2 end
    return done
  end
end

---Three significant figures, with k, M or G.
---@param value number
---@return string
function measure.short(value)
  for _, unit in ipairs { "", "k", "M" } do
    if value < 999.5 then return ("%.3g%s"):format(value, unit) end
    value = value / 1000
  end
  return ("%.3gG"):format(value)
end

---@param seconds number
---@return string
function measure.duration(seconds)
  if seconds < 1e-3 then return ("%.3g us"):format(seconds * 1e6) end
  return seconds < 1 and ("%.3g ms"):format(seconds * 1e3) or ("%.3g s"):format(seconds)
end

---@param work string
---@param figure string
---@param target? string
---@param met? boolean
function measure.row(work, figure, target, met)
  local verdict = met == nil and "" or met and "met" or "MISSED"
  print((("%-46s %-44s %-20s %s"):format(work, figure, target or "", verdict):gsub(" +$", "")))
end

---What a shell command prints; raises if it fails.
---@param command string
---@return string
function measure.output(command)
  local pipe = assert(io.popen(command))
  local text = pipe:read "*a"
  assert(pipe:close(), "failed: " .. command)
  return text
end

---A word for the shell.
---@param text string
---@return string
function measure.quote(text)
  return "'" .. text:gsub("'", "'\\''") .. "'"
end

return measure
