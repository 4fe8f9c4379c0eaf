#pragma once

#include "sim/game/game_runner.h"
#include "sim/script/scenario_file.h"

namespace levelsim::game {

// Plays a Lua scenario's `run`. A mistake in it throws InputError.
GamePlay scripted_play(script::Program program, const script::ScriptLimits& limits);

// The calls that its `sim` has, as "press(button, within)".
std::vector<std::string> game_script_calls();

}  // namespace levelsim::game
