#pragma once

#include "sim/game/player/player.h"

namespace levelsim::game {

// Finds out which inputs move the player, unless that is known or has been tried often enough. `known` is the
// player's own.
void learn_gait(Player& player, KnownControls& known);

}  // namespace levelsim::game
