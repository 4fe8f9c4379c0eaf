#pragma once

#include <string>

#include "sim/command/options.h"

namespace levelsim {

// `settings` names the world for the user's own values, which is started if it is not there. It may be empty.
int import_command(const ImportOptions& options, const std::string& settings);

}  // namespace levelsim
