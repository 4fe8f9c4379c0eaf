#include "sim/machine/journal.h"

#include <cassert>

namespace levelsim {

void Journal::begin_frame(Time time, std::int64_t frame) {
  assert(time >= event_.time && frame >= event_.frame);
  event_.time = time;
  event_.frame = frame;
}

}  // namespace levelsim
