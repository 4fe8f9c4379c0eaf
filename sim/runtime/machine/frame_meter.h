#pragma once

#include <optional>
#include <vector>

#include "sim/model/choices.h"
#include "sim/model/frame_spread.h"
#include "sim/model/platform.h"
#include "sim/runtime/machine/journal.h"

namespace levelsim {

// Adds up what each frame costs and why, and reports a span of like frames as one event.
class FrameMeter {
 public:
  FrameMeter(const Platform& platform, Journal& journal, ChoiceSource& choices);

  void charge(SceneId scene, WorkKind work, std::int64_t count, Duration cost);
  // The tests count in this frame and all after it.
  void set_volume_tests(std::int64_t per_frame);
  // What active colliders and bodies add to the base of this frame and all after it.
  void set_upkeep(Duration upkeep);
  // What the game charges itself in this frame and all after it.
  void set_standing_charge(Duration cost);
  // Frames so far were those of a boot, which no result counts.
  void forget_costliest() { costliest_ = {}; }

  // Ends the current frame and returns how long it lasts.
  Duration end_frame();

  Duration idle_length() const { return idle_length_; }
  // The start of the next frame, from the journal's on, that must be played even if it is idle, since its
  // base makes it long. `never` if there is none.
  Time next_long_idle_frame() const;
  // Stands for `count` calls of end_frame for idle frames before that one, the first being the journal's
  // frame.
  void end_idle_frames(std::int64_t count) { record(count, std::nullopt); }
  // Reports the frames that have ended.
  void flush();

 private:
  Duration idle_cost() const { return platform_.frame.base + upkeep_ + standing_charge_ + volume_test_cost_; }
  Duration length_of(Duration cost) const;
  std::optional<Duration> own_variation();
  void record(std::int64_t count, std::optional<Duration> variation);

  const Platform& platform_;
  Journal& journal_;
  ChoiceSource& choices_;
  Duration budget_;
  FrameSpread spread_;
  bool draws_every_frame_;
  StreamId stream_;
  Duration costliest_{};  // of the frames whose base was drawn

  std::int64_t volume_tests_ = 0;
  Duration upkeep_{}, standing_charge_{}, volume_test_cost_{}, idle_length_;
  std::vector<Cause> work_;  // of the current frame, without what every frame costs
  Duration charged_{};
  ev::Frames span_{};  // not yet reported
  std::vector<Cause> span_causes_;
  std::size_t span_work_ = 0;  // how many of the span's causes came from `work_`
};

}  // namespace levelsim
