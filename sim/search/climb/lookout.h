#pragma once

#include <set>

#include "sim/search/climb/extremes.h"

namespace levelsim {

// Reads from one run's events what its verdict does not say.
class Lookout {
 public:
  void on(const Event& event);

  int most_players() const { return most_players_; }
  bool holds_scenes() const { return holds_scenes_; }
  // When the run reached a peak that it has. For a lead, each time at which it may have: a verdict names
  // only the scene.
  std::vector<Time> moments_of(Peak peak, const Verdict& verdict) const;

 private:
  std::set<Name> players_;
  int most_players_ = 0;
  bool holds_scenes_ = false;
  Bytes most_memory_;
  Time most_memory_at_;
  std::vector<std::pair<SceneId, Time>> activations_;
};

}  // namespace levelsim
