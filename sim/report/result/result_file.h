#pragma once

#include "sim/report/result/result.h"

namespace levelsim {

// Results as --json writes them, or wrote them in any release. Both throw InputError.
Results read_results(const std::string& path);
// `name` is what errors call the text.
Results parse_results(std::string_view text, const std::string& name);

}  // namespace levelsim
