-- Is the first player stronger than the second? A sequential test on pairs of games.
local stats = require "tictactoe.arena.stats"

local verdict = {}

local BOUND = math.log(0.95 / 0.05)
local EITHER_WAY_BOUND = math.log(0.95 / 0.025) -- two tests share the 5% of false alarms

---@class tictactoe.Sprt
---@field elo0 number
---@field elo1 number
---@field model "logistic"|"normalized"
---@field either_way? boolean also test the second player against the first

---@type tictactoe.Sprt
verdict.DEFAULT_TEST = { elo0 = 0, elo1 = 20, model = "logistic", either_way = true }

---@param value any "ELO0,ELO1" or "ELO0,ELO1,normalized"
---@return tictactoe.Sprt? # nil when it is no such text, or out of range
function verdict.parse(value)
  if type(value) ~= "string" then return nil end
  local low, high, model = value:match "^([^,]+),([^,]+),?%s*(%a*)$"
  local elo0, elo1 = tonumber(low or ""), tonumber(high or "")
  local test = { elo0 = elo0, elo1 = elo1, model = model == "" and "logistic" or model }
  return verdict.is_test(test) and test or nil
end

---@param test any
---@return boolean
function verdict.is_test(test)
  if type(test) ~= "table" or type(test.elo0) ~= "number" or type(test.elo1) ~= "number" then
    return false
  end
  local range = test.model == "logistic" and 1000 or test.model == "normalized" and 100 or 0
  return -range <= test.elo0 and test.elo0 < test.elo1 and test.elo1 <= range
end

---@param test tictactoe.Sprt
---@param counts number[] pentanomial
---@return "H0"|"H1"|nil accepted, number llr, number bound
function verdict.decide(test, counts)
  local llr, bound = stats.llr(counts, test.elo0, test.elo1, test.model), BOUND
  if test.either_way then
    llr = math.max(llr, stats.llr(counts, -test.elo0, -test.elo1, test.model))
    bound = EITHER_WAY_BOUND
  end
  return llr >= bound and "H1" or llr <= -BOUND and "H0" or nil, llr, bound
end

---@class tictactoe.Versus: tictactoe.Estimate
---@field name string
---@field opponent string
---@field verdict "stronger"|"weaker"|"undecided"
---@field pairs number[] pairs of games that scored 0, ½, 1, 1½ and 2, less repeats
---@field sprt tictactoe.Sprt
---@field accepted? "H0"|"H1"
---@field llr number
---@field llr_low number
---@field llr_high number

---The test's answer where its bounds settle the sign, and otherwise the interval's.
---@param test tictactoe.Sprt
---@param counts number[] pentanomial
---@return tictactoe.Versus
function verdict.judge(test, counts)
  local versus = stats.estimate(counts) --[[@as tictactoe.Versus]]
  versus.pairs, versus.sprt, versus.llr_low = counts, test, -BOUND
  versus.accepted, versus.llr, versus.llr_high = verdict.decide(test, counts)
  if versus.accepted == "H1" and test.elo0 >= 0 or versus.accepted == "H0" and test.elo1 <= 0 then
    versus.verdict = versus.elo > 0 and "stronger" or "weaker"
  else
    versus.verdict = versus.elo_low > 0 and "stronger"
      or versus.elo_high < 0 and "weaker"
      or "undecided"
  end
  return versus
end

return verdict
