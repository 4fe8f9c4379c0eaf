-- From the front end through five puzzles and back. Each is botched once, restarted and then solved.
local PUZZLES = { "garden", "mill", "harbour", "clock", "summit" }

-- The game's components. Returns the move counter, which a restart must clear.
local function declare_components(sim)
  local board = { moves = 0 }
  sim:participant("camera", { ["transition.main"] = "1200ms", ["restart.pre"] = "400ms" })
  sim:participant("lighting", { ["transition.main"] = "800ms" })
  sim:participant("debris", {
    ["restart.pre"] = function(ticket)
      sim:wait(sim:int(200, 900) .. "ms")
      ticket:done()
    end,
  })
  sim:participant("board", {
    ["transition.main"] = function(ticket)
      board.moves = 0
      ticket:done()
    end,
    cleanup = function() board.moves = 0 end,
  }, { state = function() return board.moves end })
  return board
end

local function enter(sim, level)
  local old_camera = sim:camera()
  local request = sim:transition(level)
  sim:wait_ready()
  sim:check(request:outcome() == "done" and sim:level() == level, "the transition arrives")
  sim:check(sim:offset(level).y > old_camera.y, "the new level is placed beyond the old")
end

local function play(sim, player, board, puzzle)
  local pieces, first = puzzle .. "_puzzle", sim:announced("win")[1]
  player:walk_to(puzzle .. "_main")
  board.moves = board.moves + 1
  sim:check(sim:set_state(pieces, first, "jammed"), "the puzzle's sublevel is up")

  sim:restart()
  sim:wait_ready()
  sim:check(sim:get_state(pieces, first) == nil, "a restart undoes the mistake")

  player:walk_to(puzzle .. "_main")
  for _, goal in ipairs(sim:announced("win")) do
    sim:wait("2s")
    board.moves = board.moves + 1
    sim:set_state(pieces, goal, "solved")
  end
end

-- `level_of` gives the level that holds a puzzle.
return function(sim, level_of)
  local board = declare_components(sim)
  local hud
  sim:on("hud", function(new)
    sim:check(new ~= hud, "the HUD is switched only when it differs")
    hud = new
  end)

  local player = sim:join("p1")
  for _, puzzle in ipairs(PUZZLES) do
    if sim:level() ~= level_of(puzzle) then enter(sim, level_of(puzzle)) end
    sim:check(hud == sim:announced("hud"), "the level has the HUD that it announced")
    play(sim, player, board, puzzle)
  end
  enter(sim, "front_end")
end
