local scratch = require "spec.support.scratch"
local tw = require "talewick"

-- It needs talewick.json, which the module above offers.
local fairground = require "bench.fairground"

describe("the frames of a game with 100 scripts or more", function()
  it("never call a C host's allocator once they are warm, and leave undo its mark", function()
    local program = scratch.c_host "bench/hosts/frames.c"
    for _, groups in ipairs { 20, 40 } do
      local ran = scratch.execute { program, scratch.folder(fairground(groups)), "3600", "3600" }
      assert.same({ 0, "" }, { ran.status, ran.err })
      local events, allocations = ran.out:match "^(%d+) (%d+) "
      assert.is_true(tonumber(events) > 3600)
      assert.equal("0", allocations)
    end
  end)

  it("can be undone to each of several marks, though their memory has been used again", function()
    local game <close> = assert(assert(tw.new()):play(scratch.folder(fairground()), { seed = 1 }))
    local function play(frames)
      for _ = 1, frames do
        assert(game:tick(50))
        for event in function() return game:next() end do
          assert.not_equal("error", event.kind)
          if event.ticket then assert(game:answer(event.ticket)) end
        end
      end
    end
    local marked = {}
    for index = 1, 3 do
      play(200)
      assert(game:mark())
      marked[index] = { game:state(), game:view() }
    end
    for index = 3, 1, -1 do
      play(200)
      assert.not_same(marked[index], { game:state(), game:view() })
      assert(game:undo())
      assert.same(marked[index], { game:state(), game:view() })
    end
  end)
end)
