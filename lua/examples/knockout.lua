-- A knockout: each round is a tournament of a few pairings, and the winners go on.
--   lua knockout.lua [BOT...]
local ttt = require "tictactoe"

local specs = #arg > 0 and arg or { "lines", "classic", "classic:block=0", "random" }

local alive = {}
for seeding, spec in ipairs(specs) do
  alive[seeding] = { name = ("%s (%d)"):format(spec, seeding), bot = spec }
end

local round = 1
while #alive > 1 do
  print("Round " .. round)
  local byes, pairings, winners = #alive % 2, {}, {}
  if byes == 1 then
    winners[1] = alive[1]
    print(("  %s has a bye"):format(alive[1].name))
  end
  for i = 1, math.floor(#alive / 2) do
    pairings[i] = { alive[byes + i].name, alive[#alive + 1 - i].name }
  end

  local result =
    ttt.tournament { players = alive, pairings = pairings, openings = "random:1", seed = round }

  for i = 1, #pairings do
    -- The higher seed goes through on a tie.
    local winner, loser = alive[byes + i], alive[#alive + 1 - i]
    local points = result.players[winner.name].points
    local other_points = result.players[loser.name].points
    if other_points > points then
      winner, loser, points, other_points = loser, winner, other_points, points
    end
    print(("  %s beats %s, %g to %g"):format(winner.name, loser.name, points, other_points))
    winners[#winners + 1] = winner
  end
  alive, round = winners, round + 1
end
print("Champion: " .. alive[1].name)
