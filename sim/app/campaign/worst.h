#pragma once

#include "sim/app/replay/replay_folder.h"
#include "sim/search/campaign.h"
#include "sim/search/scenario_runner.h"

namespace levelsim {

// Makes the campaign search for the costliest frame, the peak memory and the least lead.
void plan_climb(CampaignPlan& plan, const Scenario& scenario);

// Bounds the frame, and saves a short replay of each worst run. `blank` has all of a replay but its run.
WorstResult conclude_climb(const ScenarioRunner& runner, const Tally& tally, const PoolOptions& pool,
                           const Replay& blank, ReplayFolder& replays);

}  // namespace levelsim
