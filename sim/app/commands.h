#pragma once

// What each command does. Each returns the program's exit status, or throws InputError for bad input or
// usage, in which case it has written no report. A mistake in one scenario of several is a result like any
// other.

#include <functional>

#include "sim/app/options.h"

namespace levelsim {

inline constexpr int exit_passed = 0, exit_findings = 1, exit_bad_input = 2, exit_broken = 3;

int run_command(const CampaignOptions& options);
int fuzz_command(const CampaignOptions& options);
int worst_command(const CampaignOptions& options);
int replay_command(const ReplayOptions& options);
int explore_command(const CampaignOptions& options);
int import_command(const ImportOptions& options);

// Calls `command`, and turns an exception into its message on standard error and its exit status.
int exit_status_of(const std::function<int()>& command);

}  // namespace levelsim
