-- In place of the radius, the game loads the field where the player will be in a second if it keeps going.
local fields, width, looks_per_second = { "west", "middle", "east" }, 50, 5

-- A player who stands still is taken to face the nearer border.
local function field_ahead(x, last)
  local speed = (x - last) * looks_per_second
  if speed == 0 then speed = x % width < width / 2 and -10 or 10 end
  return fields[(x + speed) // width + 1]
end

local function prefetch(sim)
  local last, held
  while not sim:is_settling() do
    local player = sim:player("p1")
    local x = player and player:presence() == "present" and player:position().x
    local ahead = x and field_ahead(x, last or x)
    if ahead ~= held then
      if held then sim:release(held) end
      if ahead then sim:need(ahead) end
    end
    last, held = x, ahead
    sim:wait(1000 // looks_per_second .. "ms")
  end
end

return {
  world = "worlds/fields.yaml",
  set = { ["streaming.radius"] = 0 },
  run = function(sim)
    sim:spawn(function() prefetch(sim) end)
    sim:roam({ players = 1, duration = "1min" })
  end,
}
