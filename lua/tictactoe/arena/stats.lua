-- The statistics of a match between two players.
--
-- `counts` holds how often each score came up, lowest first: losses, draws and wins, or the five
-- scores of a pair of games. Counts may be fractions.
local stats = {}

local Z_95 = 1.959963984540054
local NEVER_SEEN = 1e-3 -- the count of a score that has not come up, so that it stays possible
local NORMALIZED_ELO_PER_T = 800 / math.log(10)

---@param counts number[]
---@return number total, number mean, number variance of the score, from 0 to 1
local function moments(counts)
  local total, sum, squares = 0, 0, 0
  for i, count in ipairs(counts) do
    local score = (i - 1) / (#counts - 1)
    total, sum, squares = total + count, sum + count * score, squares + count * score * score
  end
  if total == 0 then return 0, 0.5, 0 end
  return total, sum / total, math.max(0, squares / total - (sum / total) ^ 2)
end

---@param score number
---@param edge number how near to 0 and 1 the score may come
---@return number
local function elo_of(score, edge)
  score = math.max(edge, math.min(1 - edge, score))
  return 400 * math.log(score / (1 - score), 10)
end

---The normal distribution function, by its power series.
---@param z number
---@return number
local function normal(z)
  if math.abs(z) > 7 then return z > 0 and 1 or 0 end
  local term, sum = z, z
  for n = 3, 301, 2 do
    term = term * z * z / n
    sum = sum + term
  end
  return 0.5 + sum * math.exp(-z * z / 2) / math.sqrt(2 * math.pi)
end

---@class tictactoe.Estimate
---@field elo number
---@field elo_low number
---@field elo_high number
---@field los number the likelihood of superiority

---The Elo difference and its 95% interval.
---@param counts number[]
---@return tictactoe.Estimate
function stats.estimate(counts)
  local total, mean, variance = moments(counts)
  -- However alike the results, a different one at a rate of ln(40) / n could have been missed.
  local least_margin = math.log(40) / 2 / (total + 1)
  local margin = math.max(Z_95 * math.sqrt(variance / math.max(total, 1)), least_margin)
  local edge = 0.5 / (total * (#counts - 1) / 2 + 1)
  return {
    elo = elo_of(mean, edge),
    elo_low = elo_of(mean - margin, edge / 20),
    elo_high = elo_of(mean + margin, edge / 20),
    los = normal((mean - 0.5) / (margin / Z_95)),
  }
end

---The likeliest distribution, given `seen`, under which `values` average zero.
---@param seen number[] shares that sum to 1
---@param values number[]
---@return number[]? # nil when no distribution does
local function likeliest(seen, values)
  local least, most = math.min(table.unpack(values)), math.max(table.unpack(values))
  if least >= 0 or most <= 0 then return nil end
  -- It is seen / (1 + tilt * value), and the average falls as the tilt rises.
  local low, high = -1 / most, -1 / least
  for _ = 1, 50 do
    local tilt, average = (low + high) / 2, 0
    for i = 1, #seen do
      average = average + seen[i] * values[i] / (1 + tilt * values[i])
    end
    if average > 0 then
      low = tilt
    else
      high = tilt
    end
  end
  local shares = {}
  for i = 1, #seen do
    shares[i] = seen[i] / (1 + (low + high) / 2 * values[i])
  end
  return shares
end

---@param size integer
---@param value fun(score: number): number
---@return number[]
local function for_each_score(size, value)
  local values = {}
  for i = 1, size do
    values[i] = value((i - 1) / (size - 1))
  end
  return values
end

---For each Elo model, the likeliest distribution that has a given Elo.
---@type table<string, fun(seen: number[], elo: number): number[]>
local MODELS = {}

function MODELS.logistic(seen, elo)
  local mean = 1 / (1 + 10 ^ (-elo / 400))
  return assert(likeliest(
    seen,
    for_each_score(#seen, function(score)
      return score - mean
    end)
  ))
end

-- Normalized Elo fixes (mean - 1/2) / deviation. That is not linear, so iterate on its tangent.
function MODELS.normalized(seen, elo)
  local t = elo / NORMALIZED_ELO_PER_T * math.sqrt((#seen - 1) / 2)
  local shares = for_each_score(#seen, function()
    return 1 / #seen
  end)
  for _ = 1, 10 do
    local _, mean, variance = moments(shares)
    local tangent = for_each_score(#seen, function(score)
      return score - 0.5 - t * (variance + (score - mean) ^ 2) / (2 * math.sqrt(variance))
    end)
    shares = likeliest(seen, tangent) or shares
  end
  return shares
end

---The generalised log-likelihood ratio of `elo1` against `elo0`.
---@param counts number[]
---@param elo0 number
---@param elo1 number
---@param model? "logistic"|"normalized"
---@return number
function stats.llr(counts, elo0, elo1, model)
  local total, seen = 0, {}
  for _, count in ipairs(counts) do
    total = total + math.max(count, NEVER_SEEN)
  end
  for i, count in ipairs(counts) do
    seen[i] = math.max(count, NEVER_SEEN) / total
  end
  local fit = MODELS[model or "logistic"]
  local null, alternative, ratio = fit(seen, elo0), fit(seen, elo1), 0
  for i, share in ipairs(seen) do
    ratio = ratio + total * share * math.log(alternative[i] / null[i])
  end
  return ratio
end

return stats
