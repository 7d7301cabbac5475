std = "max"
max_line_length = 100
self = false
files["spec"] = { std = "+busted" }
files["lua/examples/love"] = { std = "+love" }
files["lua/tictactoe/meta"] = { unused = false, unused_args = false, max_line_length = false }
