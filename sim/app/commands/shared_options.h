#pragma once

// Options that mean the same to several commands.

#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"

namespace levelsim::cli {

// --platform and --set.
void add_overrides(Arguments& arguments, Overrides& overrides);
// The reports that need no run, only results.
void add_result_files(Arguments& arguments, PlayOptions& options);
// Those, --trace and --strict.
void add_report_options(Arguments& arguments, PlayOptions& options);
// The overrides, the reports, and all else that decides how a run is played.
void add_play_options(Arguments& arguments, PlayOptions& options);
// The same with several platforms, and what picks and excuses scenarios.
void add_suite_options(Arguments& arguments, CampaignOptions& options);
// --players and --actions.
void add_roam_options(Arguments& arguments, RoamOverrides& roam);
void add_tolerance_option(Arguments& arguments, Tolerances& tolerances);
// --baseline and --tolerance.
void add_baseline_options(Arguments& arguments, std::string& path, Tolerances& tolerances);

}  // namespace levelsim::cli
