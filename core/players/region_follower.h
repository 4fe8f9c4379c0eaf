#pragma once

#include <algorithm>

#include "levelsim/atlas.h"

namespace levelsim::core {

// Which regions of one layer a moving point is in. The leg is traced once, so following it costs only
// its crossings and the time of the next is known.
class RegionFollower {
 public:
  void start(const Atlas& atlas, Layer layer, SpaceId space, const Leg& leg) {
    if (atlas.is_empty(layer)) return;
    atlas.trace(layer, space, leg, trace_);
    move_to(0);
  }

  // Takes the next crossing and returns it, if it is due.
  const Crossing* step(Time until) {
    if (next_time_ > until || next_time_ == never) return nullptr;
    const Crossing& crossing = trace_.crossings[next_];
    const auto place = std::ranges::lower_bound(trace_.inside, crossing.region);
    crossing.inside ? trace_.inside.insert(place, crossing.region) : trace_.inside.erase(place);
    move_to(next_ + 1);
    return &crossing;
  }

  Time next_time() const { return next_time_; }
  // The regions that hold the point, sorted.
  const std::vector<std::uint32_t>& inside() const { return trace_.inside; }

 private:
  void move_to(std::size_t next) {
    next_ = next;
    next_time_ = next < trace_.crossings.size() ? trace_.crossings[next].time : never;
  }

  Trace trace_;
  std::size_t next_ = 0;
  Time next_time_ = never;
};

}  // namespace levelsim::core
