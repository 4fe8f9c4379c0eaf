#pragma once

#include <vector>

#include "sim/machine/journal.h"

namespace levelsim {

// Adds up what each frame costs and why, and reports runs of like frames as one event.
class FrameMeter {
 public:
  FrameMeter(const Platform& platform, Journal& journal);

  void charge(SceneId scene, WorkKind work, std::int64_t count, Duration cost);
  // For this frame and all after it.
  void set_volume_tests(std::int64_t per_frame) { volume_tests_ = per_frame; }

  // Ends the current frame and returns how long it lasts.
  Duration end_frame();
  Duration idle_length() const { return length_of(platform_.frame.base + volume_test_cost()); }
  // Stands for `count` calls of end_frame with nothing charged, the first being the journal's frame.
  void end_idle_frames(std::int64_t count) { record(count); }
  // Reports the frames that have ended.
  void flush();

 private:
  Duration volume_test_cost() const;
  Duration length_of(Duration cost) const;
  Duration record(std::int64_t count);

  const Platform& platform_;
  Journal& journal_;
  Duration budget_;
  std::int64_t volume_tests_ = 0;
  std::vector<Cause> causes_;  // of the current frame
  Duration charged_{};
  ev::Frames span_{};  // not yet reported
  std::vector<Cause> span_causes_;
};

}  // namespace levelsim
