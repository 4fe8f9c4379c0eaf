#pragma once

#include <stdexcept>
#include <unordered_set>

#include "sim/model/random_choices.h"
#include "sim/report/result/searches.h"
#include "sim/search/campaign.h"
#include "sim/search/scenario_runner.h"

namespace levelsim {

// The same answers led to other questions than before.
class Diverged : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

// Gives run after run each combination of answers, depth first and tamest first: a run repeats the answers of
// the one before, up to the last choice that has another.
class Enumerator final : public ChoiceSource {
 public:
  explicit Enumerator(const ExploreBounds& bounds) : bounds_(bounds) {}

  StreamId stream(std::string_view name) override;
  std::uint64_t answer(const Question& question) override;

  // Takes a state as RunOptions::on_state gives it. True if an earlier run has been there with the same
  // answers, so that this one can show nothing new.
  bool is_repeat(std::uint64_t state);
  // Call after each run. False if none is left.
  bool advance();

  ExploreReach reach() const;

 private:
  enum class Topic : std::uint8_t { scenario, order, fault, interrupt, disk, files };
  struct Stream {
    std::string name;
    Topic topic;
  };
  // A choice of the current run that is being varied.
  struct Fork {
    StreamId stream;
    std::string label;
    std::uint64_t count = 0;
    std::uint64_t answer = 0;
    std::optional<std::uint64_t> next;
    std::uint64_t tried = 0;  // answers before this one
  };
  struct Walk {
    std::size_t forks = 0;
    std::int64_t depth = 0, faults = 0;
    std::uint64_t answers = 0;  // a hash of all but those about order
    Generator generator{0};
  };

  std::uint64_t decide(const Question& question, Topic topic);
  std::uint64_t decide_within_depth(const Question& question, Topic topic);
  std::uint64_t fork(const Question& question, bool ends_only = false);
  void note_narrowed(const Question& question);

  ExploreBounds bounds_;
  Table<StreamId, Stream> streams_;
  std::vector<Fork> path_;
  Walk walk_;
  std::unordered_set<std::uint64_t> seen_;
  ExploreReach reach_;
};

struct ExploreOutcome : CampaignOutcome {
  Exploration exploration;  // without its settings
};

// Plays every run that the runner can make within the bounds, in one worker process whatever `pool.jobs` is.
// After an interruption it returns what it has.
ExploreOutcome explore(const ScenarioRunner& runner, const ExploreBounds& bounds, PoolOptions pool = {},
                       const std::function<void(const ExploreOutcome&)>& on_progress = {});

}  // namespace levelsim
