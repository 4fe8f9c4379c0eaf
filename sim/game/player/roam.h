#pragma once

#include "sim/game/player/player.h"

namespace levelsim::game {

// Plays by choices for up to that long. Most steps are aimed at a load, a fade or a restart in flight.
void roam(Player& player, ChoiceSource& choices, Duration time);

}  // namespace levelsim::game
