#pragma once

#include "sim/search/lane.h"
#include "sim/search/tally.h"
#include "sim/search/workers/pool.h"

namespace levelsim {

struct CampaignPlan {
  std::uint64_t first_seed = 1;  // run `i` has the seed `first_seed + i`
  std::int64_t runs = 1;         // of all shards together
  std::optional<Duration> time;  // wall time after which no further run starts
  Shard shard;
  int lanes = lane_count;
  PoolOptions pool;
  std::string saves_prefix;  // of each run's folder of real save files, before its seed
  std::function<std::unique_ptr<Lane>(int lane)> make_lane;  // empty for RandomLane
  std::function<void(const Tally&)> on_progress;
  // The most runs that may be left out because they keep crashing their worker or outlast the watchdog.
  std::size_t most_lost_runs = 0;
  // A long seeded run is kept as its seed alone, unless this is true of one of its findings: shrinking and
  // replay files need the choices themselves, whose memory grows with the run.
  std::function<bool(const Finding&)> needs_choices;

  // How many of the runs are this shard's.
  std::int64_t own_runs() const;
  // Which runs a campaign plays depends on the machine anyway if only time ends it. A steered one then gives
  // its time to few lanes, since a lane gets further with each run.
  bool goes_deep() const { return make_lane && lanes == lane_count && runs == INT64_MAX; }
};

struct CampaignOutcome {
  Tally tally;
  std::optional<TaskFailure> failure;        // of the lowest run that had one; `task` is its index
  std::map<std::int64_t, TaskFailure> lost;  // the runs that were left out, by index
};

// Plays the runs in worker processes. After an interruption it returns what it has. A worker that is killed
// is started again and makes up what was lost with it, so the result is the same.
CampaignOutcome run_campaign(const Runner& runner, const CampaignPlan& plan);

}  // namespace levelsim
