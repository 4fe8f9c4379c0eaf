#pragma once

#include "sim/report/result/exploration.h"

namespace levelsim {

// The verdict, then what was left out, then the bounds: a line each, not escaped.
std::vector<std::string> exploration_lines(const Exploration& exploration);

}  // namespace levelsim
