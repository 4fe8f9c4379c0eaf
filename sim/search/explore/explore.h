#pragma once

#include "sim/report/result/exploration.h"
#include "sim/search/campaign.h"
#include "sim/search/scenario_runner.h"

namespace levelsim {

struct ExploreOutcome : CampaignOutcome {
  Exploration exploration;  // without its settings
};

// Plays every run that the runner can make within the bounds, in one worker process whatever `pool.jobs` is.
// After an interruption it returns what it has.
ExploreOutcome explore(const ScenarioRunner& runner, const ExploreBounds& bounds, PoolOptions pool = {},
                       const std::function<void(const ExploreOutcome&)>& on_progress = {});

}  // namespace levelsim
