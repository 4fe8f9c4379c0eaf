#pragma once

// Options that mean the same to several commands.

#include "sim/cli/arguments.h"
#include "sim/command/options.h"

namespace levelsim::cli {

// --platform and --set.
void add_overrides(Arguments& arguments, Overrides& overrides);
// --strict, and each report's file.
void add_report_options(Arguments& arguments, PlayOptions& options);
// Both of those, and all else that decides how a run is played.
void add_play_options(Arguments& arguments, PlayOptions& options);

}  // namespace levelsim::cli
