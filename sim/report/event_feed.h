#pragma once

#include <functional>
#include <string>
#include <vector>

#include "levelsim/world.h"
#include "sim/model/events.h"
#include "sim/model/finding.h"
#include "sim/report/timeline/timeline.h"

namespace levelsim {

// Hands over the events of one run, in order, each time that it is called. Returns why they stop short of the
// run's end, or nothing if they do not.
using EventFeed = std::function<std::string(const std::function<void(const Event&, const Names&)>&)>;

// The run in Chrome's trace format, with a process for each machine. `findings` are those to mark in it.
std::string trace_report(const timeline::Run& run, const World& world, const std::vector<Finding>& findings);

}  // namespace levelsim
