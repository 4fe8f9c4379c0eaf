#include "sim/search/campaign.h"

#include <algorithm>
#include <utility>

#include "sim/search/runner.h"
#include "sim/search/workers/messages.h"

namespace levelsim {
namespace {

using WallClock = std::chrono::steady_clock;

// The shard's lanes that have a run.
std::vector<int> lanes_of(const CampaignPlan& plan) {
  std::vector<int> lanes;
  for (int lane = plan.shard.index - 1; lane < plan.lanes && lane < plan.runs; lane += plan.shard.count) {
    lanes.push_back(lane);
  }
  return lanes;
}

int jobs_of(const CampaignPlan& plan) {
  return std::min(plan.pool.jobs, static_cast<int>(lanes_of(plan).size()));
}

// The part of a worker's share that the parent has received. It is empty unless the worker was restarted.
struct ShareSoFar {
  std::int64_t tallied_to;  // the index of a run, or -1
  const std::map<std::int64_t, TaskFailure>& lost;
};

// One worker's share of a campaign.
class LaneWork {
 public:
  LaneWork(const Runner& runner, const CampaignPlan& plan, Worker& worker, WallClock::time_point start,
           ShareSoFar so_far)
      : runner_(runner),
        plan_(plan),
        worker_(worker),
        start_(start),
        so_far_(so_far),
        tallier_(runner.world()) {}

  void run() {
    play_all();
    send();
  }

 private:
  void send() { worker_.send(to_wire(worker_.index(), so_far_.tallied_to, tallier_.take_batch())); }

  void play_all() {
    const std::vector<int> lanes = lanes_of(plan_);
    const auto jobs = static_cast<std::size_t>(jobs_of(plan_));
    std::int64_t left = plan_.own_runs();
    for (std::int64_t round = 0;; round += plan_.lanes) {
      for (std::size_t place = 0; place < lanes.size(); ++place) {
        if (plan_.goes_deep() && !is_played_in_depth(round + lanes[place], place, jobs)) break;
        if (left-- == 0 || worker_.interrupted()) return;
        // The last runs go to whoever is free, so that all workers end together. A lane that learns cannot
        // move.
        const bool is_open = !plan_.make_lane && left < max_claims;
        if (is_open ? !worker_.claim(left) : std::cmp_not_equal(place % jobs, worker_.index())) continue;
        const std::int64_t index = round + lanes[place];
        // Only a lane that learns has to play again what is tallied already.
        if (so_far_.lost.contains(index) || (index <= so_far_.tallied_to && !plan_.make_lane)) continue;
        if (!worker_.begin(index)) return;
        const bool news = play_one(index, lane_for(lanes[place]));
        const auto now = WallClock::now();
        // A new example is sent at once, in case this worker has to be killed.
        if (news || now - last_sent_ > 100ms) {
          send();
          last_sent_ = now;
        }
        if (plan_.time && now - start_ >= *plan_.time) return;
      }
    }
  }

  Lane& lane_for(int number) {
    std::unique_ptr<Lane>& lane = lanes_[number];
    if (!lane) lane = plan_.make_lane ? plan_.make_lane(number) : std::make_unique<RandomLane>();
    return *lane;
  }

  bool play_one(std::int64_t index, Lane& lane) {
    const std::uint64_t seed = plan_.first_seed + static_cast<std::uint64_t>(index);
    const std::unique_ptr<ChoiceSource> choices = lane.choices(seed);
    if (index <= so_far_.tallied_to) {
      const SilenceStderr silence;
      lane.learn(
          runner_.run(*choices, {.observer = lane.observer(), .branch_observer = lane.branch_observer()}));
      return false;
    }
    RunOutcome outcome = runner_.run(*choices, {.observer = lane.observer(),
                                                .keep_saves_as = plan_.saves_prefix + std::to_string(seed),
                                                .twice = is_sampled_for_rerun(runner_, seed, index),
                                                .seed = plan_.make_lane ? std::nullopt : std::optional(seed),
                                                .branch_observer = lane.branch_observer()});
    const RunRecord origin{.index = index, .seed = seed, .follows_seed = lane.follows_seed()};
    if (outcome.tapes.seed && plan_.needs_choices &&
        std::ranges::any_of(outcome.run_result.findings, plan_.needs_choices)) {
      worker_.begin(index);
      const SilenceStderr silence;
      outcome.tapes = runner_.run(*lane.choices(seed)).tapes;
    }
    lane.learn(outcome);
    lane.report(tallier_.batch());
    so_far_.tallied_to = index;
    return tallier_.add(outcome, origin);
  }

  const Runner& runner_;
  const CampaignPlan& plan_;
  Worker& worker_;
  WallClock::time_point start_, last_sent_;
  ShareSoFar so_far_;
  std::map<int, std::unique_ptr<Lane>> lanes_;
  Tallier tallier_;
};

}  // namespace

std::int64_t CampaignPlan::own_runs() const {
  std::int64_t total = 0;
  for (const int lane : lanes_of(*this)) total += (runs - lane - 1) / lanes + 1;
  return total;
}

CampaignOutcome run_campaign(const Runner& runner, const CampaignPlan& plan) {
  const auto start = WallClock::now();
  CampaignOutcome outcome;

  PoolOptions pool = plan.pool;
  pool.jobs = jobs_of(plan);
  if (plan.on_progress) pool.on_tick = [&] { plan.on_progress(outcome.tally); };

  pool.revives = true;
  pool.write_off = [&](const TaskFailure& failure) {
    return outcome.lost.size() < plan.most_lost_runs && outcome.lost.emplace(failure.task, failure).second;
  };

  std::map<int, std::int64_t> tallied_to;  // by worker
  const auto work = [&](Worker& worker) {
    LaneWork share(runner, plan, worker, start,
                   {tallied_to.try_emplace(worker.index(), -1).first->second, outcome.lost});
    share.run();
  };
  const auto receive = [&](std::string_view batch) {
    WireReader reader(batch);
    reader(tallied_to[reader.next<int>()]);
    outcome.tally.add(reader.next<Tally>());
  };
  outcome.failure = run_workers(pool, work, receive);
  return outcome;
}

}  // namespace levelsim
