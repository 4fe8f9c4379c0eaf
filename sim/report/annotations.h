#pragma once

#include <string>

#include "sim/report/result/result.h"

namespace levelsim {

// Workflow commands for GitHub Actions, a line each: an error for whatever fails a scenario, a warning for a
// finding that does not, and a notice of checks that were not applied. Expected and known findings get none.
std::string annotations_report(const Results& results);

}  // namespace levelsim
