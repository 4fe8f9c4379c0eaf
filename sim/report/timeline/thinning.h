#pragma once

#include "sim/report/timeline/timeline.h"

namespace levelsim::timeline {

// How much of a run to keep: all that is near the moments that matter, and elsewhere the extremes of each of
// so many slots of time.
class Detail {
 public:
  using Window = std::pair<Time, Time>;

  Detail(std::vector<Time> moments, Duration reach, Time end, std::int64_t slots);

  const std::vector<Window>& windows() const { return windows_; }  // in order, and apart
  bool touches_window(Time from, Time until) const;
  // Rises with time, and differs on the two sides of a window.
  std::int64_t slot_of(Time time) const;
  Duration slot_length() const { return slot_length_; }
  std::int64_t slots() const { return slots_; }

 private:
  std::vector<Window>::const_iterator first_window_from(Time time) const;

  std::vector<Window> windows_;
  std::int64_t slots_;
  Duration slot_length_;
};

// Frames that stand for a stretch of unlike ones, as the costliest of them.
struct MergedFrames {
  Time at, until;
  std::int64_t count = 0;
  const Frames* costliest = nullptr;

  bool is_merged() const { return count != costliest->count; }
};

// Nothing is averaged, so no peak is lowered. Hitches stay as they are while they are no more than the slots.
// Without `detail`, all stay.
std::vector<MergedFrames> thin_frames(const std::vector<Frames>& frames, const Detail* detail);

// All but the frames. Within a window, and at its start, every state is as it was.
Machine thin_states(const Machine& machine, const Detail& detail);

}  // namespace levelsim::timeline
