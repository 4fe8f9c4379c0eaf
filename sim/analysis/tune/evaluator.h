#pragma once

#include "sim/analysis/scenario_traits.h"
#include "sim/analysis/tune/plan.h"

namespace levelsim::analysis {

struct Seeds {
  std::uint64_t first = 1;
  std::int64_t count = 1;
};

// A plan made into a world, with all that is known of it without a run.
struct Draft {
  Plan plan;
  std::vector<TunedValue> changes;
  std::string yaml;
  std::shared_ptr<const Setup> setup;
  std::vector<LintFinding> lint;
  std::optional<Duration> bound;  // on the cost of a frame

  bool is_proven() const { return bound && *bound <= setup->platform.frame.budget(); }
  std::int64_t count(LintRule rule) const { return std::ranges::count(lint, rule, &LintFinding::rule); }
  bool must_hitch() const { return count(LintRule::long_step) > 0; }
  bool can_be_late() const;
};

// Makes drafts and plays them, and remembers the runs so that none is played twice.
class DraftEvaluator {
 public:
  // The request must outlive this.
  explicit DraftEvaluator(const TuneRequest& request);

  Draft draft(const Plan& plan) const;

  // The draft's runs on the seeds of the search. With `until`, playing may stop once that finding has turned
  // up.
  const TuneRuns& search_runs(const Draft& draft, std::optional<FindingKind> until = {});
  TuneRuns play(const Draft& draft, Seeds seeds);
  // Searches for the draft's worst frame and latest scene. Other findings are left out, and what is found
  // counts from then on as found by `search_runs`.
  TuneRuns climb(const Draft& draft, Seeds seeds);
  // From now on the search plays this seed too.
  void add_seed(std::uint64_t seed) { batches_.push_back({seed, 1}); }

  std::int64_t settings_tried() const { return std::ssize(played_); }
  std::int64_t runs_played() const { return runs_played_; }

 private:
  struct Played {
    std::size_t batches = 0;
    TuneRuns runs;
  };

  enum class Search : std::uint8_t { random, climb };

  Tally run(const Draft& draft, Seeds seeds, Search search);
  Played& played_of(const Draft& draft);
  std::shared_ptr<const Setup> setup_of(const std::string& yaml) const;

  const TuneRequest& request_;
  Overlay overlay_;
  std::optional<ScenarioTraits> traits_;  // none with remote players, whom the bound does not cover
  std::vector<Seeds> batches_;
  std::map<std::string, Played> played_;  // by the values changed
  // The lint and the bound of each text, since many plans come to the same.
  mutable std::map<std::string, std::pair<std::vector<LintFinding>, std::optional<Duration>>> analysed_;
  std::int64_t runs_played_ = 0;
};

}  // namespace levelsim::analysis
