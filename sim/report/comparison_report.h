#pragma once

#include "sim/result/comparison.h"

namespace levelsim {

inline constexpr int comparison_format = 1;

std::string comparison_text(const Comparison& comparison);
std::string comparison_json(const Comparison& comparison);

}  // namespace levelsim
