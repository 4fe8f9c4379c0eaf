#pragma once

#include <bitset>

#include "sim/model/run_result.h"
#include "sim/search/steer/corpus.h"
#include "sim/search/steer/situation.h"

namespace levelsim {

// A question with up to this many answers chooses a kind of thing, and one with more an amount or a place.
inline constexpr std::uint64_t few_answers = 4;

// Each has a corpus of its own, so that the many features of one do not crowd out the few of another.
enum class FeatureGroup : std::uint8_t {
  branch,    // of the scenario's or the driver's Lua
  goal,      // a `sometimes` that held
  question,  // that the run asked, with its answer if it had few
  finding,   // with the rarest question before it
  action,    // what an action or a fault met, and what the checks' coverage notes
};
constexpr auto spellings(FeatureGroup /*tag*/) {
  return spelt("branch", "goal", "question", "finding", "action");
}

// Notes where one run first shows each feature.
class FeatureFinder {
 public:
  // `situation` has yet to hear of the event.
  void on_event(const Event& event, const Situation& situation);
  void on_draw(const Question& question, std::uint64_t answer, Time now);
  void on_branch(std::uint64_t branch, Time now) { note(FeatureGroup::branch, branch, now); }
  // Adds what the checks saw. `questions` says how rare each question is.
  void conclude(const RunResult& run_result, const Corpus& questions);

  std::size_t draws() const { return draws_; }
  std::span<const Sighting> sightings(FeatureGroup group) const { return sightings_[group]; }

 private:
  // The state of the run just after an event.
  struct Mark {
    std::int64_t events;
    std::size_t draws;
    Time time;
  };

  void note_stimulus(std::size_t stimulus, SceneId scene, Time now, const Situation& situation);
  void note(FeatureGroup group, std::uint64_t hash, Time now) {
    note(group, {feature_of(hash), draws_, now});
  }
  void note(FeatureGroup group, Sighting sighting);
  void note_finding(const Finding& finding, const Corpus& questions);
  static FeatureHit::Feature feature_of(std::uint64_t hash) { return static_cast<FeatureHit::Feature>(hash); }

  std::int64_t events_ = 0;  // without those of peers
  std::size_t draws_ = 0;
  std::vector<Mark> marks_;  // one for each change of draws or time, as far as a corpus could use them
  EnumMap<FeatureGroup, std::bitset<FeatureHit::feature_count>> seen_;
  EnumMap<FeatureGroup, std::vector<Sighting>> sightings_;
};

}  // namespace levelsim
