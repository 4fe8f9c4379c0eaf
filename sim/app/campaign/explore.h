#pragma once

// What sets `explore` apart from the other campaigns.

#include "sim/app/options.h"
#include "sim/search/explore/explore.h"

namespace levelsim {

// Throws InputError if the options ask for what the scenario's world cannot do.
void check_explorable(const Scenario& scenario, const CampaignOptions& options);

// Explores for as long as `plan` allows, and fills in `result.exploration`.
Tally explore_scenario(const ScenarioRunner& runner, const CampaignPlan& plan, const CampaignOptions& options,
                       ScenarioResult& result);

// The shell command that repeats the search for one scenario.
std::string explore_command_for(const std::string& path, const CampaignOptions& options);

}  // namespace levelsim
