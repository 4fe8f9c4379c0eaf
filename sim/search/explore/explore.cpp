#include "sim/search/explore/explore.h"

#include "sim/search/runner.h"
#include "sim/search/tape/tape_player.h"
#include "sim/search/workers/messages.h"

namespace levelsim {
namespace {

// The worker's side.
class ExploreWorker {
 public:
  // `so_far` has runs in it if an earlier worker was killed.
  ExploreWorker(const ScenarioRunner& runner, const Exploration& so_far, Worker& worker)
      : exploration_(so_far),
        worker_(worker),
        enumerator_(so_far.bounds),
        unpruned_(runner),
        runner_(runner.scenario(), with_pruning(runner.options())),
        tallier_(runner.world()) {}

  void run() {
    try {
      exploration_.end = play_all();
    } catch (const Diverged& error) {
      if (!runner_.has_foreign_driver()) throw;
      report_divergence(error.what());
    }
    send();
  }

 private:
  struct Pruned {};
  using Stopwatch = std::chrono::steady_clock;

  RunOptions with_pruning(RunOptions options) {
    if (!exploration_.bounds.prune) return options;
    options.on_state = [this](std::uint64_t state) {
      if (enumerator_.is_repeat(state)) throw Pruned();
    };
    return options;
  }

  ExploreEnd play_all() {
    const ExploreBounds& bounds = exploration_.bounds;
    const auto start = Stopwatch::now();
    auto last_sent = start;
    for (std::int64_t index = 0; !worker_.interrupted() && worker_.begin(index); ++index) {
      const bool news = play_one(index);
      if (!enumerator_.advance()) return ExploreEnd::exhausted;
      if (index + 1 == bounds.runs) return ExploreEnd::runs;
      const auto now = Stopwatch::now();
      if (bounds.time && now - start >= *bounds.time) return ExploreEnd::time;
      // A new example is sent at once, in case this worker has to be killed.
      if (news || now - last_sent > 100ms) {
        send();
        last_sent = now;
      }
    }
    return ExploreEnd::interrupted;
  }

  // A pruned run needs no result: the run that reached the same state first has all of its findings.
  bool play_one(std::int64_t index) {
    const bool is_new = index >= exploration_.runs + exploration_.pruned;
    try {
      RunOutcome outcome = runner_.run(enumerator_);
      if (!is_new) return false;
      if (runner_.has_foreign_driver()) last_tapes_ = outcome.tapes;
      if (is_sampled_for_rerun(runner_, static_cast<std::uint64_t>(index) + 1, index))
        outcome = play_twice(outcome.tapes);
      return tally(outcome);
    } catch (const Pruned&) {
      if (is_new) ++exploration_.pruned;
      return false;
    }
  }

  RunOutcome play_twice(const Tapes& tapes) const {
    const SilenceStderr silence;
    TapePlayer player(tapes);
    return unpruned_.run(player, {.twice = true});
  }

  bool tally(const RunOutcome& outcome) {
    const std::int64_t index = exploration_.runs++ + exploration_.pruned;
    return tallier_.add(outcome, {.index = index, .seed = 1, .follows_seed = false});
  }

  // The search cannot go on, and ends as if it had been interrupted.
  void report_divergence(const std::string& how) {
    RunOutcome outcome = play_twice(last_tapes_);
    std::vector<Finding>& findings = outcome.run_result.findings;
    if (std::ranges::count(findings, FindingKind::nondeterminism, &Finding::kind) == 0) {
      findings.push_back({.kind = FindingKind::nondeterminism,
                          .subject = "driver",
                          .message = "nondeterminism: " + how,
                          .advice = "`fuzz` reruns more runs, and shows the first event that differs."});
    }
    tally(outcome);
  }

  void send() {
    exploration_.reach = enumerator_.reach();
    worker_.send(to_wire(tallier_.take_batch(), exploration_));
  }

  Exploration exploration_;
  Worker& worker_;
  Enumerator enumerator_;
  const ScenarioRunner& unpruned_;
  ScenarioRunner runner_;
  Tapes last_tapes_;
  Tallier tallier_;
};

}  // namespace

ExploreOutcome explore(const ScenarioRunner& runner, const ExploreBounds& bounds, PoolOptions pool,
                       const std::function<void(const ExploreOutcome&)>& on_progress) {
  ExploreOutcome outcome;
  outcome.exploration.bounds = bounds;
  pool.jobs = 1;
  pool.revives = true;
  if (on_progress) pool.on_tick = [&] { on_progress(outcome); };
  const auto work = [&](Worker& worker) { ExploreWorker(runner, outcome.exploration, worker).run(); };
  const auto receive = [&](std::string_view message) {
    WireReader reader(message);
    outcome.tally.add(reader.next<Tally>());
    outcome.exploration = reader.next<Exploration>();
  };
  outcome.failure = run_workers(pool, work, receive);
  return outcome;
}

}  // namespace levelsim
