#pragma once

#include <string>

#include "sim/result/result.h"

namespace levelsim {

// One test case for each scenario. It holds no wall time, so equal results give equal files.
std::string junit_report(const Results& results);

}  // namespace levelsim
