-- A LÖVE game with an adjustable opponent: `love lua/examples/love`.
-- The opponent thinks in the background, so love.update only ever asks whether it is done.
local ttt = require "tictactoe"
local view = require "view"

local RULES = { "tictactoe", "connect4", "gomoku" }
local HUMAN, BOT = "X", "O"
local SKILL_STEP = 0.1

local rules_index, skill = 1, 0.5
local game = ttt.new(RULES[rules_index])
---@type tictactoe.Job?
local job

local function is_over()
  return game:result() ~= nil or game:dead()
end

local function status()
  if job then return "Thinking" end
  if not is_over() then return "Your move" end
  return game:result() == HUMAN and "You win" or game:result() == BOT and "You lose" or "A draw"
end

local function stop_thinking()
  if job then job:stop() end
  job = nil
end

local function set_skill(wanted)
  skill = math.max(0, math.min(1, wanted))
end

---The cell that a click at this point would play.
local function playable_at(x, y)
  if is_over() or game:turn() ~= HUMAN then return nil end
  local column, row = view.square_at(game.rules, x, y)
  local cell = game.rules:cell(column, row)
  if cell and game.rules.gravity then cell = game:landing(column) end
  return cell and game:can_play(cell) and cell or nil
end

function love.update()
  if not job and game:turn() == BOT and not is_over() then
    job = ttt.think("search", game, { skill = skill })
  end
  local cell = job and job:poll()
  if cell then
    game:play(cell)
    job = nil
  end
  local title = ("%s: %s"):format(game.rules, status())
  if title ~= love.window.getTitle() then love.window.setTitle(title) end
end

function love.draw()
  view.board(game, playable_at(love.mouse.getPosition()))
  view.panel(status(), skill, job ~= nil)
end

function love.mousemoved(x, y)
  if love.mouse.isDown(1) then set_skill(view.skill_at(x, y) or skill) end
end

function love.mousepressed(x, y)
  set_skill(view.skill_at(x, y) or skill)
  local cell = playable_at(x, y)
  if cell then game:play(cell) end
end

function love.keypressed(key)
  if key == "left" or key == "right" then
    set_skill(skill + (key == "left" and -SKILL_STEP or SKILL_STEP))
  elseif key == "u" then
    stop_thinking()
    game:undo()
    if game:turn() == BOT then game:undo() end
  elseif key == "n" or key == "tab" then
    stop_thinking()
    if key == "tab" then rules_index = rules_index % #RULES + 1 end
    game = ttt.new(RULES[rules_index])
  elseif key == "escape" then
    love.event.quit()
  end
end
