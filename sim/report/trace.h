#pragma once

#include <string>
#include <vector>

#include "levelsim/world.h"
#include "sim/model/finding.h"
#include "sim/report/timeline/timeline.h"

namespace levelsim {

// The run in Chrome's trace format, with a process for each machine. `findings` are those to mark in it.
std::string trace_report(const timeline::Run& run, const World& world, const std::vector<Finding>& findings);

}  // namespace levelsim
