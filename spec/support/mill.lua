-- Plays spec/fixtures/mill the same way from wherever it stands. Frozen, like the saves that were made with it.
local mill = {}

-- Calls `pause` each time the game waits, on a ticket or for time. Returns the state at the end.
function mill.play_out(game, pause)
  while not game:state().done do
    local event = game:next()
    local view = game:view()
    if pause and (not event or event.ticket) then pause() end
    if event and event.ticket then
      assert(game:answer(event.ticket, event.options and #event.options or event.outcomes and event.outcomes[2]))
    elseif not event and not view.busy then
      assert(game:act(view.guide and "look" or "pull", "lever"))
    elseif not event then
      assert(game:tick(view.wait or 800))
    end
  end
  return game:state()
end

return mill
