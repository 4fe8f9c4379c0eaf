#pragma once

#include <string>

#include "sim/report/result/result.h"

namespace levelsim {

std::string json_report(const Results& results);

}  // namespace levelsim
