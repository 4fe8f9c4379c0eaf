#pragma once

#include <string>
#include <vector>

#include "sim/report/result/result.h"

namespace levelsim {

// A row for each scenario and a column for each platform, after a row of headings. It is empty unless the
// command had several platforms. The cells are not escaped.
std::vector<std::vector<std::string>> platform_table(const Results& results);

// Printable lines with the columns aligned.
std::string aligned_table(const std::vector<std::vector<std::string>>& rows);

}  // namespace levelsim
