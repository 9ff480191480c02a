-- Follows docs/tutorial.md in an empty folder.
local scratch = require "spec.support.scratch"

-- Each block is a file, named by the words before it, or commands with their output.
local function steps_of(page)
  local steps = {}
  for before, language, block in page:gmatch "(.-)```(%a+)\n(.-)```" do
    if language == "console" then
      for command, output in block:gsub("%f[^\n\0]%$ ", "\0"):gmatch "\0([^\n]*)\n([^\0]*)" do
        steps[#steps + 1] = { command = command, output = output }
      end
    else
      local verb, path = before:match "(%a+)%s+`([^`]+)`:%s*$"
      assert(verb == "Replace" or verb == "to", "this block does not say where it goes:\n" .. block)
      steps[#steps + 1] = { path = path, text = block, appends = verb == "to" }
    end
  end
  return steps
end

describe("the tutorial", function()
  it("shows what its commands print", function()
    local page, folder, commands = scratch.read "docs/tutorial.md", scratch.folder(), 0
    local environment = ("env -u LUA_CPATH_5_4 PATH='%s':\"$PATH\""):format(scratch.BUILD)
    for _, step in ipairs(steps_of(page)) do
      if step.path then
        local earlier = scratch.read(folder .. "/" .. step.path)
        scratch.write(folder .. "/" .. step.path, step.appends and earlier .. step.text or step.text)
      else
        local ran = scratch.execute({ "sh", "-c", "exec 2>&1; " .. step.command }, { cwd = folder, env = environment })
        local status = step.output:find ": error: " and 1 or 0
        assert.same({ step.command, step.output, status }, { step.command, ran.out, ran.status })
        folder, commands = folder .. (step.command:match "^cd (.*)" or ""):gsub("^.", "/%0"), commands + 1
      end
    end
    assert.is_true(commands > 0)
    assert.equal(select(2, page:gsub("\n%$ ", "")), commands)
  end)
end)
