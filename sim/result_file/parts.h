#pragma once

#include "sim/result/result.h"
#include "sim/result_file/members.h"

namespace levelsim::result_file {

Statistics read_statistics(const Members& scenario);
WorstResult as_worst(const Node& node);
CoverageResult as_coverage(const Node& node);
Exploration as_exploration(const Node& node);

}  // namespace levelsim::result_file
