#pragma once

// What a steered run reads from the recording that it repeats, and how it changes that.

#include "sim/search/steer/timing.h"
#include "sim/search/tape/tapes.h"

namespace levelsim {

// Picks one of the first `draws` draws, most often a late one.
std::size_t recent_draw(std::size_t draws, Generator& generator);
// The step that holds the draw of that order. In a stream without steps it is the draw alone.
std::span<const Draw> step_around(const Tapes& tapes, std::size_t order);
// Picks a draw of the step. One with many answers has the most left to try.
std::size_t draw_within(std::span<const Draw> step, Generator& generator);
// Gives the draw another answer. A fixed time moves by a few frames.
void change_draw(Tapes& tapes, std::size_t order, Duration frame, Generator& generator);
// The last `count` actions that roaming took within the first `draws` draws.
ActionOdds last_actions(const Tapes& tapes, std::size_t draws, std::size_t count);

}  // namespace levelsim
