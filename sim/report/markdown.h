#pragma once

#include <string>

#include "sim/report/result/result.h"

namespace levelsim {

// GitHub drops a step's summary that is larger than 1 MiB.
inline constexpr std::size_t markdown_size_limit = 900'000;

// The verdict, a table of the scenarios, and as many of their findings as fit, those that fail first.
std::string markdown_report(const Results& results, std::size_t size_limit = markdown_size_limit);

}  // namespace levelsim
