#pragma once

#include "sim/app/options.h"
#include "sim/app/output/reports.h"
#include "sim/app/replay/replay_folder.h"
#include "sim/search/campaign.h"
#include "sim/search/explore/explore.h"
#include "sim/search/scenario_runner.h"

// What sets `explore` and `worst` apart from the other campaigns.

namespace levelsim {

// Throws InputError if the options ask for what the scenario's world cannot do.
void check_explorable(const Scenario& scenario, const CampaignOptions& options);

// Explores for as long as `plan` allows, and fills in `result.exploration`.
Tally explore_scenario(const ScenarioRunner& runner, const CampaignPlan& plan, const CampaignOptions& options,
                       ScenarioResult& result);

// The shell command that repeats the search for one scenario.
std::string explore_command_for(const std::string& path, const CampaignOptions& options);

// Makes the campaign search for the costliest frame, the peak memory and the least lead.
void plan_climb(CampaignPlan& plan, const Scenario& scenario);

// Bounds the frame, saves a short replay of each worst run, and offers those runs to `reports` if there are
// any. `blank` has all of a replay but its run.
WorstResult conclude_climb(const ScenarioRunner& runner, const Tally& tally, const PoolOptions& pool,
                           const Replay& blank, ReplayFolder& replays, Reports* reports);

}  // namespace levelsim
