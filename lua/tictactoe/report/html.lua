-- A tournament as one self-contained web page.
local Selection = require "tictactoe.report.html.selection"
local markup = require "tictactoe.report.html.markup"
local summary = require "tictactoe.arena.summary"
local tables = require "tictactoe.report.html.tables"
local viewer = require "tictactoe.report.html.viewer"

local ASSETS = select(2, ...):gsub("%.lua$", "/")

---@class tictactoe.HtmlPage
---@field private rules string
---@field private selection tictactoe.Selection
local Page = {}
Page.__index = Page

---@param name string
---@return string
local function asset(name)
  local handle <close> = assert(io.open(ASSETS .. name, "rb"))
  return handle:read "a"
end

---@param header { rules: string }
---@return tictactoe.HtmlPage
function Page.new(header)
  return setmetatable({ rules = header.rules, selection = Selection.new() }, Page)
end

---Offers a game to the viewer. Memory stays bounded however many are offered.
---@param record table
function Page:add(record)
  self.selection:add(record)
end

---@param result table a tournament's result
---@return string
function Page:render(result)
  local games, scope = self.selection:finish()
  local parts = {
    title = markup.escape(summary.title(result)),
    notes = markup.each(summary.notes(result), function(note)
      return "<li>" .. markup.escape(note) .. "</li>"
    end),
    standings = tables.standings(result),
    crosstable = tables.crosstable(result),
    forfeits = tables.forfeits(result, games),
    scope = markup.escape(scope),
    data = markup.json(viewer.data(self.rules, result, games)),
    style = asset "page.css",
    script = asset "page.js",
  }
  return (asset("page.html"):gsub("{{(%a+)}}", parts))
end

return Page
