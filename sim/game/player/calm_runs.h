#pragma once

// The two ways of playing calmly, which teach the checks what a game means to do.

#include "sim/game/player/player.h"

namespace levelsim::game {

struct Survey {
  check::CalmPlay calm;
  KnownControls controls;
  std::set<std::string> free_threads;  // as in Session
  bool repeats = true;                 // the first run went the same way twice
};

// Tries each button, input and trigger that it comes upon, within a fixed number of frames. Throws InputError
// if the game does not start.
Survey take_survey(const Game& game, const ProgressNote& progress = {});

// Does again what a run did, calmly, and adds that to `calm`. Returns the frames that it took.
std::int64_t repeat_calmly(const Game& game, const KnownControls& known, std::int64_t seed,
                           const std::vector<Deed>& deeds, check::CalmPlay& calm);

}  // namespace levelsim::game
