#pragma once

#include <string_view>

namespace levelsim {

// Writes all of `bytes`, through signals and short writes. Returns 0, or the errno that stopped it.
int write_fully(int descriptor, std::string_view bytes);

}  // namespace levelsim
