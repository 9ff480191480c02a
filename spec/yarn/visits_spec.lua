local yarn = require "spec.support.yarn"

local node = yarn.node

describe("a visit to a Yarn node", function()
  local COUNTS = '{visited_count("Start")} {visited_count("B")}'

  yarn.transcripts {
    { "is not counted while it lasts", '{visited("Start")} {visited_count("Start")}', { "False 0" } },
    { "counts at its end", node("Start", "<<detour B>>\n<<detour B>>\n" .. COUNTS) .. node("B", COUNTS), { "0 0", "0 1", "0 2" } },
    { "counts once at a return", node("Start", "<<detour B>>\n" .. COUNTS) .. node("B", "<<if true>>\n<<return>>\n<<endif>>"), { "0 1" } },
    { "counts once at a jump", node("Start", "=> a\n  <<jump B>>") .. node("B", COUNTS), { "a", "1 0" } },
    { "counts for each detour that a jump drops", node("Start", "<<detour B>>") .. node("B", "<<jump C>>") .. node("C", COUNTS), { "1 1" } },
    { "is 0 for an unknown name", '{visited("Moon")} {visited_count("Moon")}', { "False 0" } },
    { "is not counted with tracking: never", node("Start", "<<jump B>>", "tracking: never // why") .. node("B", COUNTS), { "0 0" } },
    { "is counted for a computed name", node("Start", "<<jump B>>", "tracking: always") .. node("B", '{visited("St" + "art")}'), { "True" } },
    {
      "counts for a group and for its member",
      node("Start", '<<detour B>>\n<<detour B>>\n{visited_count("B")} {visited_count("B.one")} {visited_count("B.two")}')
        .. node("B", "b", "when: once\nsubtitle: one")
        .. node("B", "b", "when: false\nsubtitle: two"),
      { "b", "2 1 0" },
    },
    {
      "counts for a group that its member jumps out of",
      node("Start", "<<jump B>>") .. node("B", "<<jump C>>", "when: always") .. node("C", COUNTS),
      { "1 1" },
    },
    {
      "counts for a group unless every member says never",
      node("Start", '<<detour B>>\n<<detour C>>\n{visited("B")} {visited("C")}')
        .. node("B", "b", "when: always\ntracking: never")
        .. node("B", "b", "when: false")
        .. node("C", "c", "when: always\ntracking: never"),
      { "b", "c", "True False" },
    },
  }

  for _, case in ipairs { { "counts for each frame at a stop", "<<stop>>", "1 1" }, { "is not counted when the host restarts", "-> wait", "0 0" } } do
    it(case[1], function()
      local game <close> = assert(yarn.open(node("Start", "<<detour B>>") .. node("B", case[2]) .. node("Counts", COUNTS)))
      yarn.run(game)
      assert(game:start "Counts")
      assert.same({ case[3] }, (yarn.run(game)))
    end)
  end
end)
