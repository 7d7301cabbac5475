-- Starts busted under the very interpreter that runs this file, whichever `busted` would pick.
require "busted.runner" { standalone = false }
