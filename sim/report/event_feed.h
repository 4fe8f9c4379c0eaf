#pragma once

#include <functional>
#include <string>

#include "sim/model/events.h"

namespace levelsim {

// Hands over the events of one run, in order, each time that it is called. Returns why they stop short of the
// run's end, or nothing if they do not.
using EventFeed = std::function<std::string(const std::function<void(const Event&, const Names&)>&)>;

}  // namespace levelsim
