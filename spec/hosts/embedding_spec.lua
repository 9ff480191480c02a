local scratch = require "spec.support.scratch"

local REENTRY, NOT_TEXT = "a callback cannot call back into its engine", "it raised an error that is not a string"

-- By the name of the case in spec/support/host_cases.lua: what the host does, and what it sees.
local CASES = {
  { "handlers", "defines a command, a condition and a filter", "CHEERS, 2, false" },
  { "late_answer", "answers its own action 600 frames later, once", "password, Opened, StaleTicket" },
  { "errors", "may raise any value in a callback", ("text|%s|%s"):format(NOT_TEXT, NOT_TEXT) },
  { "endless_recursion", "may overflow its stack in a callback", "stack overflow" },
  { "yielding", "gets an error for yielding in a callback", "error, yield across, true" },
  { "reentry", "gets an error for calling back in, from any coroutine", REENTRY .. ", nil, CHEERS" },
  { "reading", "reads the game from its own command", "1cellar, CHEERS" },
  { "kept_game", "gets an error for keeping a handler's game", "this game object belongs to another call; do not keep it" },
  { "after_close", "gets an error from every method after close", "this engine is closed, this game is closed" },
  { "several_engines", "runs one engine inside another's callback", "CHEERS, password, nil" },
  { "finalizer_that_calls", "gets whole answers while its finalizers call the engine", "whole" },
  { "finalizer_that_closes", "gets an error when a finalizer closes the game in use", "this game is closed, nil" },
}

local function in_the_command_line(...) return scratch.talewick { "run", ... } end

for name, run in pairs { ["lua5.4"] = scratch.host "lua5.4", luajit = scratch.host "luajit", ["talewick run"] = in_the_command_line } do
  describe("a host in " .. name, function()
    for _, case in ipairs(CASES) do
      it(case[2], function() assert.same({ status = 0, out = case[3], err = "" }, run("spec/support/host_cases.lua", case[1])) end)
    end
  end)
end
