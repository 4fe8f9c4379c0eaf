#pragma once

#include <string>
#include <vector>

namespace levelsim {

// The names as a world file can take them: not empty, not endless, free of control characters and all
// different. A repeated one gets a number, as "Cave_2", and one that needs no change gets none.
std::vector<std::string> unique_names(std::vector<std::string> names);

}  // namespace levelsim
