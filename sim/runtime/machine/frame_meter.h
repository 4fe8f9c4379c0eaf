#pragma once

#include <vector>

#include "sim/runtime/machine/journal.h"

namespace levelsim {

// Adds up what each frame costs and why, and reports runs of like frames as one event.
class FrameMeter {
 public:
  // The choices are needed for a base cost that varies, with which no frame may be skipped.
  FrameMeter(const Platform& platform, Journal& journal, ChoiceSource* choices = nullptr);

  void charge(SceneId scene, WorkKind work, std::int64_t count, Duration cost);
  // For this frame and all after it.
  void set_volume_tests(std::int64_t per_frame);
  // What active colliders and bodies add to the base of this frame and all after it.
  void set_upkeep(Duration upkeep);

  // Ends the current frame and returns how long it lasts.
  Duration end_frame() {
    if (base_choices_ != nullptr) vary_base();
    const bool had_work = !work_.empty();
    record(1);
    if (had_work && !kept_to_budget()) flush();
    return span_.length;
  }
  // Of the frame that ended last.
  bool kept_to_budget() const { return span_.length == budget_; }
  Duration idle_length() const { return idle_length_; }
  // Stands for `count` calls of end_frame, the first being the journal's frame.
  void end_idle_frames(std::int64_t count) { record(count); }
  // Reports the frames that have ended.
  void flush();

 private:
  Duration length_of(Duration cost) const;
  void vary_base();
  void begin_span();
  void take_work();
  void record(std::int64_t count) {
    if (charged_ != 0s || !idles_) take_work();
    span_.count += count;
  }

  const Platform& platform_;
  Journal& journal_;
  ChoiceSource* base_choices_;  // null if the base cost is steady
  Duration budget_, base_;
  std::int64_t volume_tests_ = 0;
  Duration upkeep_{}, volume_test_cost_{}, idle_length_;
  std::vector<Cause> work_;  // of the current frame, without what every frame costs
  Duration charged_{};
  ev::Frames span_{};  // not yet reported
  std::vector<Cause> span_causes_;
  std::size_t span_work_ = 0;  // how many of them were in `work_`
  bool idles_ = false;         // the span is known to take in another frame without work
};

}  // namespace levelsim
