#pragma once

#include "sim/search/lane.h"

namespace levelsim {

// A steering lane's first runs are plain seeded ones.
inline constexpr int plain_runs_before_steering = 4;
inline constexpr int first_steered_run = plain_runs_before_steering * lane_count;  // of a campaign

// A lane that spends up to half of its runs on going on from where an earlier one saw something rare.
// It suits CampaignPlan::make_lane.
std::unique_ptr<Lane> make_steering_lane(int lane = 0);

}  // namespace levelsim
