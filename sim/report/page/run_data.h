#pragma once

#include <string>

#include "sim/report/timeline/timeline.h"

namespace levelsim::page {

// A run's members as assets/data.js reads them, without braces, in the most detail that fits in `room` bytes.
// It stays exact around `moments` and each machine's worst frame. If nothing fits, it is as small as it gets.
std::string run_data(const timeline::Run& run, std::vector<Time> moments, std::size_t room);

}  // namespace levelsim::page
