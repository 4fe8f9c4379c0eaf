#pragma once

#include "levelsim/atlas.h"

namespace levelsim::core {

// Which regions of one layer a moving point is in. The leg is traced once, so following it costs only
// its crossings and the time of the next is known.
class Follower {
 public:
  void start(const Atlas& atlas, Layer layer, SpaceId space, const Leg& leg) {
    next_ = 0;
    if (!atlas.is_empty(layer)) atlas.trace(layer, space, leg, trace_);
  }

  // Takes the next crossing if it is due, and says whether it was.
  bool step(Time until) {
    if (next_time() > until || next_time() == never) return false;
    const Crossing& crossing = trace_.crossings[next_++];
    const auto place = std::ranges::lower_bound(trace_.inside, crossing.region);
    if (crossing.inside) {
      trace_.inside.insert(place, crossing.region);
    } else {
      trace_.inside.erase(place);
    }
    return true;
  }

  Time next_time() const { return next_ < trace_.crossings.size() ? trace_.crossings[next_].time : never; }
  // Sorted.
  const std::vector<std::uint32_t>& inside() const { return trace_.inside; }

 private:
  Trace trace_;
  std::size_t next_ = 0;
};

}  // namespace levelsim::core
