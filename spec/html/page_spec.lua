local shell = require "spec.support.shell"

local NAME = '<img src=x onerror="top.hacked=1">&amp;{{data}}'
local MESSAGE = "</script><script>top.hacked=1</script><!--"

describe("the HTML report #arena", function()
  local folder, page

  lazy_setup(function()
    folder = require("spec.support.arena").folder()
    folder:write(
      NAME .. ".lua",
      ("return function() print(%q) error(%q) end"):format(MESSAGE, MESSAGE .. "\27\255")
    )
    folder:write(
      "corners.lua",
      [[
      return function(game)
        for _, cell in ipairs { 1, 9, 7, 8, 2, 3, 4, 5, 6 } do
          if game:can_play(cell) then return cell end
        end
      end]]
    )
    folder:json "tournament classic *.lua --games 2 --seed 1 --out games.jsonl"
    page = folder:run "report games.jsonl --format html"
  end)

  lazy_teardown(function()
    folder:remove()
  end)

  it("is one page of valid UTF-8 that loads nothing else", function()
    assert.is_truthy(utf8.len(page))
    assert.matches("default-src 'none'", page, 1, true)
    assert.equal(2, select(2, page:gsub("<script", "")))
    assert.is_nil(page:find "<img" or page:find "<link" or page:find "url%(")
  end)

  it("has an error bar for each player, each pairing's score, and the forfeits", function()
    assert.equal(3, select(2, page:gsub('<line class="interval"', "")))
    assert.matches('title="classic against &lt;img[^"]*: 2 won, 0 drawn, 0 lost"', page)
    assert.matches("&lt;/script&gt;&lt;script&gt;top.hacked=1", page, 1, true)
  end)

  -- Runs `script` with the page in a frame of that width, and gives what it returned.
  local function in_browser(script, width, scheme)
    local wrapper =
      [[<meta charset="utf-8"><pre></pre><iframe width="%d" srcdoc="%s"></iframe><script>
      onload = () => {
        const page = frames[0].document, get = (query) => page.querySelector(query);
        const press = (key) =>
          page.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        const result = JSON.stringify((() => { %s })());
        document.body.textContent = "RESULT " + encodeURIComponent(result);
      };</script>]]
    local framed = page:gsub("&", "&amp;"):gsub('"', "&quot;")
    folder:write("frame.html", wrapper:format(width or 1200, framed, script))
    local dom, _, messages = shell.run(table.concat({
      "chromium --headless --disable-gpu --no-first-run --disable-background-networking",
      "--disable-component-update $([ $(id -u) = 0 ] && echo --no-sandbox) --dump-dom",
      "--blink-settings=preferredColorScheme=" .. (scheme == "dark" and 0 or 1),
      shell.quote("--user-data-dir=" .. folder:path "profile"),
      shell.quote("file://" .. folder:path "frame.html"),
    }, " "))
    local encoded = assert(dom:match "<body>RESULT ([^<\n]*)", messages)
    return require("dkjson").decode((encoded:gsub("%%(%x%x)", function(hex)
      return string.char(tonumber(hex, 16))
    end)))
  end

  it("steps through a game by keyboard and marks its blunder #tools", function()
    local seen = in_browser [[
      const count = (query) => page.querySelectorAll(query).length, seen = [];
      get('[title^="corners against classic"] a').click();
      if (!get("#caption").textContent.includes("corners (X)")) press("n");
      for (const key of ["End", "Home", "ArrowRight", "b", "ArrowLeft"]) {
        press(key);
        seen.push([count("#board .X, #board .O"), count(".winning"), count(".better")]);
        if (key === "b") seen.push(get("#comment").textContent);
      }
      return seen;]]
    assert.same({
      { 7, 3, 0 },
      { 0, 0, 0 },
      { 1, 0, 0 },
      { 4, 0, 4 },
      "Move 4: classic puts O on c1. "
        .. "A blunder: it turns a draw into a loss. Better: b1, a2, c2, b3.",
      { 3, 0, 0 },
    }, seen)
  end)

  it("keeps names and messages as text #tools", function()
    local seen = in_browser [[
      get(".forfeits a").click();
      const texts = [".forfeits tbody th", "#caption", "#details"].map(get);
      return [!!top.hacked, page.images.length, ...texts.map((node) => node.textContent)];]]
    assert.same({ false, 0, NAME }, { seen[1], seen[2], seen[3] })
    assert.matches(NAME, seen[4], 1, true)
    assert.matches(MESSAGE .. "\\x1b\\xff", seen[5], 1, true)
  end)

  for scheme, colour in pairs { light = "rgb(255, 255, 255)", dark = "rgb(20, 23, 27)" } do
    for _, width in ipairs { 340, 1200 } do
      it(("fits %d pixels in the %s #tools"):format(width, scheme), function()
        local script = [[
          const { scrollWidth, clientWidth } = page.documentElement;
          return [scrollWidth - clientWidth, getComputedStyle(page.body).backgroundColor];]]
        assert.same({ 0, colour }, in_browser(script, width, scheme))
      end)
    end
  end
end)
