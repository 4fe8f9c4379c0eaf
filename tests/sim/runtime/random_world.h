#pragma once

#include <cstdint>
#include <string>

namespace levelsim {

// The text of a world that mixes triggers, levels, engines and policies at random, with all guards on.
// Its disk and frame are not made to be fast enough, so it may hitch, be late or run out of memory.
std::string random_world(std::uint64_t seed);

}  // namespace levelsim
