-- Running commands and scripts as a user would.
local shell = {}

function shell.quote(text)
  return "'" .. text:gsub("'", "'\\''") .. "'"
end

function shell.read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read "*a"
  file:close()
  return text
end

function shell.write(path, text)
  local file = assert(io.open(path, "wb"))
  file:write(text)
  file:close()
end

-- The interpreter that runs the specs.
shell.LUA = assert(os.getenv "TICTACTOE_LUA", "run the specs with `make test`")

-- Returns the command's standard output, its exit status and its standard error.
function shell.run(command, input)
  local stdin, stderr = os.tmpname(), os.tmpname()
  shell.write(stdin, input or "")
  local pipe = assert(io.popen(("(%s) <%s 2>%s; printf ' %%d' $?"):format(command, stdin, stderr)))
  local output, status = pipe:read("*a"):match "^(.*) (%d+)$"
  pipe:close()
  local messages = shell.read(stderr)
  os.remove(stdin)
  os.remove(stderr)
  return output, tonumber(status), messages
end

-- Runs Lua source in a new interpreter, with `prefix` before the command.
function shell.lua(source, prefix)
  return shell.run(("%s %s -e %s"):format(prefix or "", shell.LUA, shell.quote(source)))
end

return shell
