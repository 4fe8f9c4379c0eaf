#pragma once

#include "sim/report/result/comparison.h"

namespace levelsim {

std::string comparison_text(const Comparison& comparison);
std::string comparison_json(const Comparison& comparison);

}  // namespace levelsim
