#include "bench/scoreboard/hunt.h"

#include <ctime>

#include "bench/scoreboard/uniform_lane.h"
#include "sim/search/lane.h"

namespace levelsim::scoreboard {
namespace {

Duration process_cpu() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// The runs of a campaign with one job, in the same order, but in this process and one at a time: so it can
// stop at a find, and its time is its own.
class SerialCampaign {
 public:
  SerialCampaign(const Runner& runner, Strategy strategy, std::uint64_t first_seed)
      : runner_(runner), strategy_(strategy), first_seed_(first_seed) {}

  RunOutcome play_next() {
    while (strategy_ == Strategy::fuzzer &&
           !is_played_in_depth(index_, static_cast<std::size_t>(index_ % lane_count), /*jobs=*/1)) {
      ++index_;
    }
    const std::int64_t index = index_++;
    ++runs_;
    const auto number = static_cast<int>(index % lane_count);
    std::unique_ptr<Lane>& lane = lanes_[static_cast<std::size_t>(number)];
    if (!lane) lane = make_lane(number);
    const std::uint64_t seed = first_seed_ + static_cast<std::uint64_t>(index);
    const std::unique_ptr<ChoiceSource> choices = lane->choices(seed);
    RunOutcome outcome =
        runner_.run(*choices, {.observer = lane->observer(), .branch_observer = lane->branch_observer()});
    latest_ = {.index = index, .seed = seed, .follows_seed = lane->follows_seed()};
    lane->learn(outcome);
    return outcome;
  }

  const RunRecord& latest() const { return latest_; }
  std::int64_t runs() const { return runs_; }
  Duration cpu() const { return process_cpu() - began_; }

 private:
  std::unique_ptr<Lane> make_lane(int number) const {
    if (strategy_ == Strategy::uniform) return std::make_unique<UniformLane>();
    if (strategy_ == Strategy::plain) return std::make_unique<RandomLane>();
    return make_steering_lane(number);
  }

  const Runner& runner_;
  Strategy strategy_;
  std::uint64_t first_seed_;
  std::array<std::unique_ptr<Lane>, lane_count> lanes_;
  RunRecord latest_;
  std::int64_t index_ = 0, runs_ = 0;
  Duration began_ = process_cpu();
};

}  // namespace

std::optional<Find> hunt(const Runner& broken, const Bug& bug, Strategy strategy, std::uint64_t first_seed,
                         const HuntLimits& limits) {
  SerialCampaign campaign(broken, strategy, first_seed);
  while (campaign.runs() < limits.runs) {
    const RunOutcome outcome = campaign.play_next();
    const Duration cpu = campaign.cpu();
    if (cpu > limits.cpu) break;
    for (const Finding& finding : outcome.run_result.findings) {
      if (bug.is_shown_by(finding))
        return Find{campaign.runs(), cpu,
                    example_of(identity_of(finding), outcome, campaign.latest()).value()};
    }
  }
  return std::nullopt;
}

Survey survey(const Runner& runner, Strategy strategy, std::int64_t runs) {
  SerialCampaign campaign(runner, strategy, 1);
  Survey result;
  while (campaign.runs() < runs) {
    const RunOutcome outcome = campaign.play_next();
    for (const Finding& finding : outcome.run_result.findings) {
      const FindingIdentity identity = identity_of(finding);
      FindingGroup& group = result.findings[identity];
      if (group.count++ == 0) group.first = example_of(identity, outcome, campaign.latest());
    }
  }
  result.cpu = campaign.cpu();
  return result;
}

}  // namespace levelsim::scoreboard
