-- Holds the prover against the naive search, on seeded projects. Each family is a test, which `--filter` can pick.
--   TALEWICK_SEEDS       how many projects of each family
--   TALEWICK_FIRST_SEED  the seed of the first, 1 by default
--   TALEWICK_STATES      the most states of the naive search; a larger project is passed over
local naive = require "spec.prove.naive"
local scratch = require "spec.support.scratch"
local small_games = require "spec.prove.small_games"
local small_project = require "spec.prove.small_project"
local support = require "spec.prove.support"

local USUAL_SEEDS, USUAL_STATES = { adventures = 48, scripts = 32, stories = 60, numbers = 60 }, 600
local STATUSES = { "error", "broken", "unsolved", "softlocks", "solved" }

local SEEDS = tonumber(os.getenv "TALEWICK_SEEDS")
local FIRST_SEED = tonumber(os.getenv "TALEWICK_FIRST_SEED") or 1
local MOST_STATES = tonumber(os.getenv "TALEWICK_STATES") or USUAL_STATES

local function options_for(project)
  local words = {}
  local function add(option, value) words[#words + 1] = option .. "=" .. value end
  for _, entry in ipairs(project.names_entries and project.entries or {}) do
    add("--entry", entry.node .. (entry.channel and " on " .. entry.channel or ""))
  end
  for _, goal in ipairs(project.goals) do
    add("--goal", goal)
  end
  for _, never in ipairs(project.nevers) do
    add("--never", never)
  end
  return words
end

local function set_of(list, name_of)
  local set = {}
  for _, entry in ipairs(list) do
    set[name_of(entry)] = true
  end
  return set
end

local function name_of_claim(finding) return finding.never and "never " .. finding.never or "invariant " .. finding.invariant end

local function line_at(path, number)
  for line in io.lines(path) do
    number = number - 1
    if number == 0 then return line end
  end
end

-- Names a part as the naive search does. The report only numbers a Yarn option, so its id is read from its line.
local function name_of_part(part)
  if part.kind == "option" and part.file:find "%.yarn$" then return "option " .. line_at(part.file, part.line):match "#(line:%w+)" end
  return (part.kind == "topic" and "option" or part.kind) .. " " .. part.id
end

local function listed(set) return "{" .. table.concat(small_project.names_in(set), ", ") .. "}" end

-- Gives a line for each thing on which the two disagree.
local function differences(project, expected, proof)
  local lines, unreached = {}, set_of(proof.unreached, name_of_part)
  local function compare(what, naive_says, prover_says)
    if naive_says == prover_says then return end
    lines[#lines + 1] = ("%s: %s by the naive search, %s by the prover"):format(what, naive_says, prover_says)
  end
  local function compare_reach(part) compare(part .. " is reached", expected.reached[part] == true, not unreached[part]) end
  compare("status", expected.status, proof.status)
  compare("limits", 0, #proof.limits)
  compare("broken", listed(expected.broken), listed(set_of(proof.broken, name_of_claim)))
  for _, part in ipairs(project.parts) do
    compare_reach(part)
  end
  for _, id in ipairs(small_project.names_in(expected.offered)) do
    compare_reach("option " .. id)
  end
  return lines
end

-- Copies the project to a folder that outlives the specs, and gives the command that proves it there.
local function keep(project, name)
  local folder = "build/naive/" .. name
  for path, text in pairs(project.files) do
    scratch.write(folder .. "/" .. path, text)
  end
  local words = { "talewick prove", folder }
  for _, word in ipairs(options_for(project)) do
    words[#words + 1] = word:find "[^%w-]" and "'" .. word .. "'" or word
  end
  return table.concat(words, " ")
end

local function note_coverage(met, project, expected)
  met.fitted, met["status " .. expected.status] = met.fitted + 1, true
  for feature in pairs(project.features) do
    met["feature " .. feature] = true
  end
  for input in pairs(expected.accepted) do
    met["input " .. input] = true
  end
end

local function compare_project(project, met)
  local expected = naive.search(project, MOST_STATES)
  if not expected then return {} end
  note_coverage(met, project, expected)
  return differences(project, expected, support.prove(scratch.folder(project.files), table.unpack(options_for(project))))
end

-- Gives the text of a mismatch, or nil. An error in either search is one too.
local function mismatch_at(name, seed, met)
  local project = small_games[name].generate(seed)
  local has_run, lines = pcall(compare_project, project, met)
  scratch.clean()
  if has_run and #lines == 0 then return nil end
  local details = has_run and table.concat(lines, "\n  ") or tostring(lines)
  return ("seed %d: %s\n  %s"):format(seed, keep(project, name .. "-" .. seed), details)
end

local function never_met(family, met)
  local missing = {}
  local function look_for(kind, names)
    for _, name in ipairs(names) do
      missing[#missing + 1] = not met[kind .. " " .. name] and kind .. " " .. name or nil
    end
  end
  look_for("status", family.statuses or STATUSES)
  look_for("input", family.inputs)
  for _, features in ipairs(family.features) do
    look_for("feature", features)
  end
  return missing
end

describe("the prover and a search with no reductions #slow", function()
  for _, name in ipairs(small_project.names_in(small_games)) do
    it("agree on random " .. name, function()
      local count, met, mismatches = SEEDS or USUAL_SEEDS[name], { fitted = 0 }, {}
      for seed = FIRST_SEED, FIRST_SEED + count - 1 do
        mismatches[#mismatches + 1] = mismatch_at(name, seed, met)
      end
      assert(#mismatches == 0, ("%d of %d projects differ\n%s"):format(#mismatches, met.fitted, table.concat(mismatches, "\n")))
      assert(met.fitted > count / 2, ("only %d of %d projects fit TALEWICK_STATES"):format(met.fitted, count))
      -- Only the usual seeds are known to hold everything between them.
      if FIRST_SEED == 1 and count >= USUAL_SEEDS[name] and MOST_STATES >= USUAL_STATES then
        assert.same({}, never_met(small_games[name], met))
      end
    end)
  end
end)
