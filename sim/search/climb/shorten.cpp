#include "sim/search/climb/climb.h"

#include <algorithm>

#include "sim/search/climb/extremes.h"
#include "sim/search/tape/tape_player.h"
#include "sim/search/workers/messages.h"

namespace levelsim {
namespace {

// To the shrinker, reaching one exact score is a finding like any other.
class SameScoreRunner final : public Runner {
 public:
  SameScoreRunner(const Runner& runner, Peak peak, std::int64_t score)
      : runner_(runner), peak_(peak), score_(score) {}

  const World& world() const override { return runner_.world(); }

 private:
  RunOutcome play_and_judge(ChoiceSource& choices, const RunExtras& extras) const override {
    RunOutcome outcome = runner_.run(choices, extras);
    outcome.run_result.findings.assign(score_of(peak_, outcome.run_result) == score_ ? 1 : 0, Finding{});
    return outcome;
  }

  const Runner& runner_;
  Peak peak_;
  std::int64_t score_;
};

// Sends the run as it was found, and then as it is once shrunk.
void shorten(const Runner& runner, Peak peak, const BestRun& best, Worker& worker) {
  const SameScoreRunner keeper(runner, peak, best.score);
  const auto play_and_send = [&](const Tapes& tapes) {
    RunWatcher watcher;
    TapePlayer player(tapes);
    const RunOutcome outcome =
        keeper.run(player, {[&](const Event& event, const Names&) { watcher.on(event); }});
    std::optional<Example> example =
        example_of(identity_of({}), outcome, {.seed = best.seed, .follows_seed = false});
    if (!example && !runner.has_foreign_driver())
      throw std::logic_error("the same choices gave a different run");
    if (!example) return example;  // a driver that is not deterministic, which the campaign reports
    worker.send(to_wire(peak, example->run, statistics_of(outcome.run_result, best.seed, runner.world()),
                        watcher.moments_of(peak, outcome.run_result).back()));
    return example;
  };
  const auto may_go_on = [&] {
    return !worker.interrupted() && worker.begin(static_cast<std::int64_t>(peak));
  };
  // A peak gets a tenth of a finding's effort, since there are always three peaks and the search itself is
  // short.
  constexpr ShrinkLimits limits{.runs = 300, .work = 300'000};
  if (const std::optional<Example> found = play_and_send(best.tapes))
    play_and_send(shrink(keeper, *found, limits, {.before_run = may_go_on}).run.tapes);
}

}  // namespace

std::map<Peak, ShortenedRun> shorten_best_runs(const Runner& runner, const Extremes& extremes,
                                               PoolOptions pool) {
  pool.jobs = std::min(pool.jobs, static_cast<int>(extremes.best_runs.size()));
  pool.quiet = pool.revives = true;
  const auto work = [&](Worker& worker) {
    for (int turn = 0; const auto& [peak, best] : extremes.best_runs) {
      if (turn++ % pool.jobs == worker.index() && worker.begin(static_cast<std::int64_t>(peak)))
        shorten(runner, peak, best, worker);
    }
  };
  std::map<Peak, ShortenedRun> shortened;
  const auto receive = [&](std::string_view message) {
    WireReader reader(message);
    ShortenedRun& best = shortened[reader.next<Peak>()] = {};
    reader(best.run, best.statistics, best.at);
  };
  if (const auto failure = run_workers(pool, work, receive)) {
    const std::uint64_t seed = extremes.best_runs.at(static_cast<Peak>(failure->task)).seed;
    raise_failure(*failure, "while shortening a run that came from seed " + std::to_string(seed));
  }
  return shortened;
}

}  // namespace levelsim
