#pragma once

#include <span>
#include <string>
#include <vector>

#include "levelsim/geometry.h"

namespace levelsim::tiled {

struct Placement {
  std::string file;  // relative to the world file
  Point origin;
  Point size;  // as the world file has it: absent, zero or stale as often as not
};

// The maps that a .world file lists, and those of the files `beside` it that match its patterns. Each is
// given once. Throws InputError, which names `path`.
std::vector<Placement> parse_placements(const std::string& text, const std::string& path,
                                        std::span<const std::string> beside);

}  // namespace levelsim::tiled
