#pragma once

#include "sim/game/player/player.h"

namespace levelsim::game {

// If something keeps the player from playing, tries every button and input, and waits for up to `patience`.
// Returns the obstacle that none of this removed. It returns nothing too if there was more to try.
std::optional<Obstacle> look_for_way_out(Player& player, Duration patience);

// Ends a run's play: lets all come to rest, and says so if the player is stuck.
void settle(Player& player, Duration patience);

}  // namespace levelsim::game
