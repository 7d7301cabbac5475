-- Runs each ```lua and ```sh block of each page, in order, in an empty folder. A Lua block that
-- starts with a comment holding only a path is saved there instead.
local shell = require "spec.support.shell"

describe("the samples #docs in", function()
  for page in shell.run("ls README.md docs/*.md"):gmatch "[^\n]+" do
    local text = shell.read(page)
    if text:find "```lua\n" or text:find "```sh\n" then
      it(page .. " run", function()
        local folder = shell.run("mktemp -d"):match "[^\n]+"
        finally(function()
          shell.run("rm -r " .. shell.quote(folder))
        end)
        for language, code in text:gmatch "```(%w*)\n(.-)```" do
          local path = language == "lua" and code:match "^%-%- ([%w_/-]+%.lua)\n"
          local command = path and ("mkdir -p $(dirname %s) && cat >%s"):format(path, path)
            or ({ lua = shell.LUA .. " -e ", sh = "bash -eo pipefail -c " })[language]
          if command then
            command = ("cd %s && %s%s"):format(folder, command, path and "" or shell.quote(code))
            local _, status, messages = shell.run(command, path and code)
            assert.equal(0, status, code .. messages)
          end
        end
      end)
    end
  end
end)
