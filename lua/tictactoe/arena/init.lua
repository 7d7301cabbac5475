-- Tournaments.
local Run = require "tictactoe.arena.run"
local brain = require "tictactoe.bots.brain"
local headers = require "tictactoe.arena.header"
local journal = require "tictactoe.arena.journal"
local roster = require "tictactoe.arena.roster"
local scoreboard = require "tictactoe.arena.scoreboard"
local settings = require "tictactoe.arena.settings"
local standings = require "tictactoe.arena.standings"
local ttt = require "tictactoe"

local arena = {}

---@param options tictactoe.TournamentOptions
---@return integer
local function choose_seed(options)
  return options.seed or options.out and journal.seed(options.out) or settings.new_seed()
end

---Checks everything, and takes up the games that `out` holds. The caller plays and closes the run.
---@param options tictactoe.TournamentOptions
---@return tictactoe.Run
function arena.prepare(options)
  options = settings.check(options)
  local entrants = roster.gather(options.players)
  local header, players, book = headers.new(options, entrants, choose_seed(options))
  for _, player in ipairs(players) do
    if player.kind == "brain" then brain.check_rules(ttt.rules(header.rules)) end
  end
  local board, shard = scoreboard.new(header), header.shard or { 1, 1 }
  local run = { options = options, players = players, book = book, board = board }
  run.total = board.schedule:share(shard[1], shard[2])
  run.journal = options.out and journal.open(options.out, board)
  return setmetatable(run, Run)
end

---@param options tictactoe.TournamentOptions
---@return tictactoe.TournamentResult
function arena.tournament(options)
  local run <close> = arena.prepare(options)
  run:play()
  return standings.result(run.board, options.format)
end

return arena
