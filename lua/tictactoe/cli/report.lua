local archive = require "tictactoe.arena.archive"
local formats = require "tictactoe.arena.formats"
local summary = require "tictactoe.arena.summary"

local report = {}

---@param command table argparse's
function report.declare(command)
  command
    :argument("files", "Written by --out: one run, or its shards.")
    :args("+")
    :argname "FILE.jsonl"
  command
    :option("--format", "How to print the result.", "table")
    :choices { "table", "json", "csv", "html", "sgf" }
end

---The formats that show the games themselves.
---@type table<string, fun(paths: string[]): tictactoe.TournamentResult>
local WITH_GAMES = {}

function WITH_GAMES.sgf(paths)
  return archive.load(paths, function(header)
    local encode = require("tictactoe.report.sgf").writer(header)
    return function(record)
      assert(io.stdout:write(encode(record)))
    end
  end)
end

function WITH_GAMES.html(paths)
  local page
  local result = archive.load(paths, function(header)
    page = require("tictactoe.report.html").new(header)
    return function(record)
      page:add(record)
    end
  end)
  assert(io.stdout:write(page:render(result)))
  return result
end

---@param args table
function report.run(args)
  local format = formats[args.format]
  local result = (WITH_GAMES[args.format] or archive.load)(args.files)
  if format then assert(io.stdout:write(format(result), "\n")) end
  if result.missing and args.format ~= "table" then
    io.stderr:write(summary.missing(result), "\n")
  end
end

return report
