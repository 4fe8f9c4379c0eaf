#pragma once

#include <optional>
#include <span>

#include "sim/model/coverage.h"
#include "sim/model/random_choices.h"
#include "sim/search/tape/tapes.h"

namespace levelsim {

// The runs of one lane that first showed a feature, in bounded memory.
class Corpus {
 public:
  static constexpr std::size_t most_runs = 16;
  static constexpr std::size_t most_draws = 16'384;  // of all its runs together

  // The way to a feature: the first `draws` draws of `tapes`, which last until the next `learn`.
  struct Way {
    const Tapes* tapes;
    std::size_t draws;
  };

  // `events_before` has, for each of the run's first draws, how many events came before it.
  void learn(const Tapes& tapes, std::span<const FeatureHit> feature_hits,
             std::span<const std::int64_t> events_before, bool is_plain);
  // Favours features that plain runs seldom show and that have seldom been picked. Nothing if all are common.
  std::optional<Way> pick(Generator& generator);

  std::size_t runs() const { return entries_.size(); }
  std::size_t draws() const;

 private:
  struct Target {
    FeatureHit hit;
    std::size_t draws = 0;
    std::uint64_t picks = 0;
  };
  struct Entry {
    Tapes tapes;
    std::vector<Target> targets;
  };

  void keep(const Tapes& tapes, std::vector<Target> targets);
  std::uint64_t promise(const Target& target) const;
  std::uint64_t promise(const Entry& entry) const;

  std::vector<Entry> entries_;
  // For each feature, zero if it is unseen, else one more than the plain runs that showed it. It saturates.
  std::vector<std::uint8_t> shown_ = std::vector<std::uint8_t>(FeatureHit::feature_count);
  std::uint64_t plain_runs_ = 0;
};

}  // namespace levelsim
