#pragma once

#include "levelsim/atlas.h"
#include "levelsim/short_lists.h"

namespace levelsim::core {

// Which regions of one layer a moving point is in. The leg is traced once, so following it costs only
// its crossings and the time of the next is known.
class Follower {
 public:
  void start(const Atlas& atlas, Layer layer, SpaceId space, const Leg& leg) {
    if (atlas.is_empty(layer)) return;
    atlas.trace(layer, space, leg, trace_);
    move_to(0);
  }

  void stop() {
    trace_.inside.clear();
    next_time_ = never;
  }

  // Takes the next crossing and returns it, if it is due.
  const Crossing* step(Time until) {
    if (next_time_ > until || next_time_ == never) return nullptr;
    const Crossing& crossing = trace_.crossings[next_];
    crossing.inside ? add_sorted(trace_.inside, crossing.region)
                    : remove_sorted(trace_.inside, crossing.region);
    move_to(next_ + 1);
    return &crossing;
  }

  Time next_time() const { return next_time_; }
  // Sorted.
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
