---@meta
-- The arena's C functions: those in tictactoe.core, and the module tictactoe.sandbox.

---@class tictactoe.core
---@field tally fun(first: integer[], second: integer[], games: integer, openings: integer): tictactoe.Tally
---@field write_record fun(game: integer, x: string, o: string, result: string, reason: string, opening: integer?, moves: integer[], more: string): string
---@field read_record fun(line: string, cells: integer): table?

---The counts of a tournament. Scores are in half points.
---@class tictactoe.Tally
---@field add fun(self, pairing: integer, index: integer, x_score: integer, moves: integer[])
---@field play fun(self, pairing: integer, index: integer, count: integer, number: integer, seed: integer, rules: tictactoe.Rules, book: integer[][], first: tictactoe.Bot, second: tictactoe.Bot, first_name: string?, second_name: string?): lines: string
---@field counts fun(self, pairing: integer): losses: integer, draws: integer, wins: integer, repeats: integer, ...: integer
---@field distinct fun(self): count: integer, capped: boolean
---@field ratings fun(self, players: integer, discount_repeats: boolean?): elo: number[], margin: number[]

---@class tictactoe.sandbox
---@field box fun(fetch: function, boot: string, open_core: function, watch: tictactoe.Watch, seat: integer, seconds: number, bytes: integer): tictactoe.Box
---@field watch fun(): tictactoe.Watch, descriptor: integer
---@field become_worker fun(descriptor: integer, parent: integer): tictactoe.Watch
---@field spawn fun(folder: string, shared: integer?, program: string, ...: string): tictactoe.Process?, pid_or_cause: integer|string
---@field readable fun(processes: tictactoe.Process[], seconds: number): boolean[]
---@field lock fun(descriptor: integer): boolean
---@field hash fun(text: string): string

---The Lua state of one bot.
---@class tictactoe.Box
---@field reset fun(self)
---@field call fun(self, ...): any, reason: string?, message: any, traceback: string?

---A worker's game in hand, in memory that it shares with its parent.
---@class tictactoe.Watch
---@field begin fun(self, game: integer)
---@field played fun(self, cell: integer)
---@field adopt fun(self, seat: integer, pid: integer)
---@field printed fun(self, seat: integer): string?
---@field wipe fun(self, seat: integer)
---@field last_game fun(self): game: integer, moves: integer[], overran: boolean
---@field close fun(self)

---A child process. A call that fails gives nil and "time" or "crash".
---@class tictactoe.Process
---@field send fun(self, text: string, seconds: number?): true?, string?
---@field line fun(self): string?, string?
---@field ask fun(self, text: string, seconds: number): string?, seconds_or_failure: number|string
---@field read fun(self, count: integer): string?, string?
---@field errors fun(self): string?
---@field stop fun(self, seconds: number?): ending: string
