#pragma once

#include <unordered_set>

#include "sim/model/run_result.h"

namespace levelsim::logs {

// Bounds the memory of one machine's frame statistics, since a real game's frames nearly all differ in cost.
class FrameCosts {
 public:
  static constexpr std::size_t most_exact = 32'768;  // different costs

  // Says which sum has grown too great for the checks and the results, if any.
  std::string_view add(const ev::Frames& frames);
  // Past `most_exact`, lowers a new cost by less than 0.1%, and never from over the budget to within it.
  void coarsen(ev::Frames& frames, Duration budget);

  bool were_coarsened() const { return were_coarsened_; }
  // Gives the worst frame its true cost back.
  void correct(FrameStats& statistics) const {
    statistics.worst.cost = std::max(statistics.worst.cost, worst_);
  }

 private:
  std::unordered_set<Duration::rep> exact_;
  Duration worst_{};
  bool were_coarsened_ = false;
  double nanoseconds_ = 0, frames_ = 0, volume_tests_ = 0;  // the last, or their nanoseconds if that is more
};

}  // namespace levelsim::logs
