-- ttt.think: a built-in bot's move, chosen while the caller carries on.
local bots = require "tictactoe.bots"
local check = require "tictactoe.check"
local core = require "tictactoe.core"
local thinking = require "tictactoe.bots.thinking"

local think = {}

---@class tictactoe.Job
---@field poll fun(job: tictactoe.Job): integer? the cell once it is chosen
---@field stop fun(job: tictactoe.Job): integer the best cell so far, at once

---@param job { cell: integer }
---@return integer
local function answer(job)
  return job.cell
end

---The job of a bot that needs no time.
local Finished =
  { __index = { poll = answer, stop = answer }, __close = answer, __name = "tictactoe.Job" }

---@param spec string
---@param game tictactoe.Game
---@param options? table the bot's
---@return tictactoe.Job
function think.start(spec, game, options)
  if type(spec) ~= "string" or bots.classify(spec) ~= "built-in" then
    check.fail('spec must name a built-in bot, such as "hard", got %s', check.describe(spec))
  end
  local name, settings = bots.parse(spec, options)
  local maker = require(bots.BUILT_IN[name])
  thinking.check_game(game)
  if not maker.thinker then
    return setmetatable({ cell = maker.new(settings, name)(game) }, Finished)
  end
  local seed = core.dice(settings):roll(game)
  return core.start_job(maker.thinker(settings, name)(game), game, seed)
end

return think
