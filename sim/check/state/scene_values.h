#pragma once

#include <map>

#include "sim/check/state/clock.h"
#include "sim/check/state/log_signals.h"
#include "sim/model/events.h"

namespace levelsim::check {

using StateKey = std::pair<SceneId, Name>;
using Values = std::map<StateKey, Name>;

// The first of a scene's values and the one past its last.
inline auto values_of(const Values& values, SceneId scene) {
  return std::pair(values.lower_bound({scene, Name(0)}), values.upper_bound({scene, Name()}));
}

inline void erase_scene(Values& values, SceneId scene) {
  if (values.empty()) return;
  const auto [first, last] = values_of(values, scene);
  values.erase(first, last);
}

inline void keep_names(const NamesInUse& names_in_use, const Values& values) {
  for (const auto& [key, value] : values) {
    names_in_use.keep(key.second);
    names_in_use.keep(value);
  }
}

// The state that scenes ought to have, whether they are in memory or not.
class SceneValues {
 public:
  explicit SceneValues(const Clock& clock) : clock_(clock) {}

  const Values& values() const { return values_; }

  void on(const ev::StateSet& e) { values_[{e.scene, e.key}] = e.value; }
  void on(const ev::SceneReset& e) {
    // A restore wipes a scene only to give it the save's values, which are in here already.
    if (restoring_frame_ != clock_.frame) erase_scene(values_, e.scene);
  }
  void on(const ev::SaveRestored& /*e*/) {
    values_.clear();
    restoring_frame_ = clock_.frame;
  }
  void on(const ev::StateRestored& e) { values_[{e.scene, e.key}] = e.value; }
  void on(const ev::PhaseBegan& e) {
    if (e.phase == Phase::restart_main) restoring_frame_.reset();
  }
  void on(const ev::PowerCut& /*e*/) { values_.clear(); }
  void on(const NamesInUse& names_in_use) const { keep_names(names_in_use, values_); }

 private:
  const Clock& clock_;
  Values values_;
  std::optional<std::int64_t> restoring_frame_;
};

}  // namespace levelsim::check
