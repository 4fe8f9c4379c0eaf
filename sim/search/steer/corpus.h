#pragma once

#include <optional>
#include <span>
#include <unordered_map>

#include "sim/model/coverage.h"
#include "sim/model/random_choices.h"
#include "sim/search/tape/tapes.h"

namespace levelsim {

// Where a run first showed a feature.
struct Sighting {
  FeatureHit::Feature feature = 0;
  std::size_t draws = 0;  // that had been made by then
  Time time;
  std::optional<std::size_t> cause{};  // the order of a draw that the feature may well depend on
};

// For some of the rare features that one lane has seen, a run that leads there, in bounded memory.
class Corpus {
 public:
  static constexpr std::size_t most_runs = 16;
  static constexpr std::size_t most_draws = 16'384;  // of all its runs together
  static constexpr std::uint64_t most_picks = 512;   // of one way to a feature

  // The way to a feature: the first draws of `tapes`, which last until the next `learn`.
  struct Way {
    const Tapes* tapes;
    Sighting sighting;
  };

  Corpus() = default;
  Corpus(const Corpus&) = delete;
  Corpus& operator=(const Corpus&) = delete;

  // A run is fresh if it repeated no other. Only those tell how rare a feature is.
  void learn(const Tapes& tapes, std::span<const Sighting> sightings, bool is_fresh);
  // Favours features that fresh runs seldom show and that have seldom been picked. Nothing if all are common.
  std::optional<Way> pick(Generator& generator);
  bool has_a_way() const;
  // How many fresh runs have shown it.
  std::uint64_t shown(FeatureHit::Feature feature) const;

  std::uint64_t fresh_runs() const { return fresh_runs_; }
  std::size_t runs() const { return entries_.size(); }
  std::size_t draws() const;

 private:
  struct Record {
    std::uint64_t shown = 0, picks = 0;
    std::uint64_t worth = 0;  // follows from those two
    std::uint64_t entry = 0;  // the serial of the one that has the way there; zero for none
    std::size_t draws = 0;    // of that way

    void update_worth();
  };
  struct Target {
    Sighting sighting;
    Record* record;
  };
  struct Entry {
    std::uint64_t serial = 0;
    std::vector<Target> targets;  // a later entry may have taken some over
    Tapes tapes;
  };

  bool is_rare(const Record& record) const { return 2 * record.shown <= fresh_runs_; }
  void keep(const Tapes& tapes, std::vector<Target> targets, bool is_fresh);
  void drop_least_promising();
  std::uint64_t promise(const Entry& entry, const Target& target) const;
  std::uint64_t promise(const Entry& entry) const;

  std::vector<Entry> entries_;
  std::unordered_map<FeatureHit::Feature, Record> records_;  // never iterated over
  std::uint64_t fresh_runs_ = 0, serial_ = 0;
};

}  // namespace levelsim
