#pragma once

#include <algorithm>

#include "levelsim/units.h"

namespace levelsim::check {

// How many frames a driver has to react to a change before a check reports it.
inline constexpr std::int64_t reaction_frames = 2;

// A signal to the checks. It comes between the last event of one frame and the first of a later one, and
// before `ended`.
struct FrameEnded {
  std::int64_t next_frame;
  bool is_cut = false;  // a log stops here, perhaps in the middle of the frame
};

// The frame of the latest event, and of the events before that frame.
struct Clock {
  Time now, previous;
  std::int64_t frame = 0, previous_frame = 0;

  void move_to(Time time, std::int64_t new_frame) { *this = {time, now, new_frame, frame}; }

  // Bounds on the first frame that starts at or after `time`, which lies after `previous`. They are not
  // exact because frames without events are not seen, and may have lasted longer than `budget`.
  std::int64_t earliest_frame_at(Time time, Duration budget) const {
    return time >= now ? frame : std::max(previous_frame + 1, frame - (now - time) / budget);
  }
  std::int64_t latest_frame_at(Time time, Duration budget) const {
    return time >= now ? frame : std::min(frame, previous_frame + (time - previous + budget - 1ns) / budget);
  }
};

}  // namespace levelsim::check
