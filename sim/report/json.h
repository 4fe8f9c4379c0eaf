#pragma once

#include <string>

#include "sim/result/result.h"

namespace levelsim {

inline constexpr int results_format = 1;

std::string json_report(const Results& results);

}  // namespace levelsim
