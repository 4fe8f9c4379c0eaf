#pragma once

#include <string>

#include "sim/report/result/result.h"

namespace levelsim {

// One test case for each scenario, and a skipped one for each check that was not applied. It holds no wall
// time, so equal results give equal files.
std::string junit_report(const Results& results);

}  // namespace levelsim
