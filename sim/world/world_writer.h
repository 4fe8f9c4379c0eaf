#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/model/setup.h"

namespace levelsim {

struct WorldComments {
  std::vector<std::string> heading;
  // Lines above a top-level key, such as "scenes". They appear even if the world has nothing for that key.
  std::map<std::string, std::vector<std::string>> above_section;
  // A remark after a value, by the keys that lead to it, such as {"scenes", "hall", "size"}.
  std::map<std::vector<std::string>, std::string> after_value;
};

// A world file that reads back as `file` and needs no other file. It leaves out what has its default value.
// A rotated box is written as the convex shape with its corners.
std::string world_yaml(const WorldFile& file, const WorldComments& comments = {});

}  // namespace levelsim
