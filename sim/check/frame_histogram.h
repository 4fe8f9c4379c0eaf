#pragma once

#include <map>
#include <vector>

#include "sim/model/events.h"
#include "sim/model/frame_spread.h"

namespace levelsim::check {

// The first of a span's costliest frames, as a span of one frame with no spread.
class CostliestFrame {
 public:
  explicit CostliestFrame(const ev::Frames& span)
      : frame(span), causes_(span.causes.begin(), span.causes.end()) {
    const FrameSpread spread(span.spread);
    frame.first = spread.costliest(span.first, span.count);
    frame.start += (frame.first - span.first) * span.length;
    frame.cost += spread.of_frame(frame.first);
    frame.spread = 0s;
    for (Cause& cause : causes_) {
      if (cause.work == WorkKind::base) cause.cost += spread.of_frame(frame.first);
    }
    frame.causes = causes_;
  }
  CostliestFrame(const CostliestFrame&) = delete;
  CostliestFrame& operator=(const CostliestFrame&) = delete;

  ev::Frames frame;

 private:
  std::vector<Cause> causes_;
};

// Counts frames by their exact cost. A span takes constant time, whatever its length and its spread.
class FrameHistogram {
 public:
  void add(const ev::Frames& span) {
    if (span.spread == 0s) {
      counts_[span.cost] += span.count;
      return;
    }
    if (span.spread != spread_.most() || cycles_.size() == most_cycles) {
      unfold();
      spread_ = FrameSpread(span.spread);
    }
    // The span covers whole cycles, and then a stretch of one that may wrap round.
    const std::int64_t steps = spread_.steps(), from = span.first % steps, to = from + span.count % steps;
    std::vector<std::int64_t>& changes = cycles_[span.cost];
    changes.resize(static_cast<std::size_t>(steps));
    changes.front() += span.count / steps + to / steps;
    ++changes[static_cast<std::size_t>(from)];
    --changes[static_cast<std::size_t>(to % steps)];
  }

  std::map<Duration, std::int64_t> take() {
    unfold();
    return std::move(counts_);
  }

 private:
  static constexpr std::size_t most_cycles = 1024;

  void unfold() {
    for (const auto& [cost, changes] : cycles_) {
      std::int64_t count = 0;
      for (std::int64_t place = 0; const std::int64_t change : changes) {
        count += change;
        if (count > 0) counts_[cost + spread_.of_frame(place)] += count;
        ++place;
      }
    }
    cycles_.clear();
  }

  std::map<Duration, std::int64_t> counts_;
  FrameSpread spread_{0s};
  // By a span's cost: how the number of frames changes from each place in the spread's cycle to the next.
  std::map<Duration, std::vector<std::int64_t>> cycles_;
};

}  // namespace levelsim::check
