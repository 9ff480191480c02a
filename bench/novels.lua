-- Opening a long novel, loading a save of it, reloading it and checking it, beside the same novel in inkjs.
local generate = require "bench.generated_novel"
local measure = require "bench.measure"

local CHOICES = 300
local FIGURES = { "lines", "idle", "bytes", "opening", "reopening", "loading", "saving", "size", "reloading" }

---@param commands string[] each of which prints the figures, and is run in turn with the others
---@return table<string, number>[] medians for each command
local function race(commands)
  local samples, medians = {}, {}
  for run = 1, measure.RUNS do
    for index, command in ipairs(commands) do
      local next_figure = measure.output_of(command):gmatch "%S+"
      samples[index] = samples[index] or {}
      for _, name in ipairs(FIGURES) do
        samples[index][name] = samples[index][name] or {}
        samples[index][name][run] = tonumber(next_figure() or 0)
      end
    end
  end
  for index, figures in ipairs(samples) do
    medians[index] = {}
    for name, values in pairs(figures) do
      medians[index][name] = measure.median(values)
    end
  end
  return medians
end

---@param label string
---@param ours number seconds
---@param theirs number seconds
---@param target number? how many times as fast
local function compare(label, ours, theirs, target)
  local figures = ("%9.2f ms, inkjs %8.2f ms %6.1fx"):format(ours * 1e3, theirs * 1e3, theirs / ours)
  measure.row(label, figures .. (target and measure.verdict(theirs / ours >= target, target .. "x") or ""))
end

---@param label string
---@param ours number bytes
---@param theirs number bytes
local function compare_memory(label, ours, theirs)
  local figures = ("%9.1f MB, inkjs %8.1f MB %6.2f "):format(ours / 1e6, theirs / 1e6, ours / theirs)
  measure.row(label, figures .. measure.verdict(ours < theirs / 2, "under 0.5"))
end

---@param folder string
local function measure_check(folder)
  local checking = measure.seconds(("%s check %s 2>&1"):format(measure.TALEWICK, folder))
  local playing = measure.seconds(("%s play %s --script /dev/null"):format(measure.TALEWICK, folder))
  local figures = ("%9.2f ms, play  %8.2f ms %6.1fx"):format(checking * 1e3, playing * 1e3, checking / playing)
  measure.row("check, as a whole command", figures .. measure.verdict(checking < 3 * playing, "under 3x"))
end

---@param words integer
local function measure_novel(words)
  local folder, inkjs = ("%s/novel-%d"):format(measure.FOLDER, words), measure.node "bench/peers/novel.cjs"
  for path, text in pairs(generate(words)) do
    measure.file(("novel-%d/%s"):format(words, path), text)
  end
  measure.output_of(inkjs .. " " .. folder)
  local host = "LUA_CPATH='build/release/lua/5.4/?.so' lua5.4 bench/hosts/novel.lua"
  local arguments = (" %s %d"):format(folder, CHOICES)
  local ours, theirs = table.unpack(race { host .. arguments, inkjs .. arguments })
  if ours.lines ~= theirs.lines then error(("we showed %d lines, and inkjs %d"):format(ours.lines, theirs.lines), 0) end
  print(("  %s words"):format(measure.grouped(words)))
  compare("opening, in a new process", ours.opening, theirs.opening, 4)
  compare("opening again, once the process is warm", ours.reopening, theirs.reopening)
  compare_memory("peak memory of the process", ours.bytes, theirs.bytes)
  compare_memory("the same, less that of an idle process", ours.bytes - ours.idle, theirs.bytes - theirs.idle)
  compare("game:load", ours.loading, theirs.loading, 2)
  compare("game:save, after one more line or choice", ours.saving, theirs.saving, 2)
  measure.row("the save", ("%9.1f KB, inkjs %8.1f KB"):format(ours.size / 1e3, theirs.size / 1e3))
  local verdict = words <= 100000 and measure.verdict(ours.reloading < 0.05, "under 50 ms") or ""
  measure.row("reload after one file's edit", ("%9.2f ms"):format(ours.reloading * 1e3) .. verdict)
  measure_check(folder)
end

return function()
  measure_novel(100000)
  measure_novel(1000000)
end
