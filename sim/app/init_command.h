#pragma once

#include <string>

namespace levelsim {

// Writes the starter's files into `folder`, but never over one that is there.
int init_command(const std::string& folder, const std::string& program);

}  // namespace levelsim
