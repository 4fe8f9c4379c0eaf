#pragma once

#include <map>
#include <set>

#include "sim/check/state/levels.h"
#include "sim/check/state/requests.h"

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

// Whether a restart puts the scene back as it was authored, be it in memory or not. `level` is the current
// one.
inline bool is_restarted(const World& world, SceneId id, LevelId level) {
  const Scene& scene = world.scenes[id];
  return !scene.persistent && world.spaces[scene.space].level == level;
}

// The state that scenes ought to have, whether they are in memory or not. A restart that is done has cleared
// it, whatever the driver has said that it reset.
class SceneValues {
 public:
  SceneValues(const World& world, const Clock& clock, const Levels& levels, const Requests& requests)
      : world_(world), clock_(clock), levels_(levels), requests_(requests) {}

  const Values& values() const { return values_; }
  // Those that a restart which is under way, or was cut short, may or may not have cleared.
  const std::set<StateKey>& uncertain() const { return uncertain_; }
  // Whether that is what the key held before a restart cleared it.
  bool is_left_over(StateKey key, Name value) const {
    const auto found = cleared_.find(key);
    return found != cleared_.end() && found->second == value;
  }

  void on(const ev::StateSet& e) {
    values_[{e.scene, e.key}] = e.value;
    uncertain_.erase({e.scene, e.key});
    cleared_.erase({e.scene, e.key});
  }
  void on(const ev::SceneReset& e) {
    // A restore wipes a scene only to give it the save's values, which are in here already.
    if (restoring_frame_ == clock_.frame) return;
    const auto [first, last] = values_of(values_, e.scene);
    if (is_restart_open()) {
      reset_.insert(e.scene);
      for (auto each = first; each != last; ++each) cleared_[each->first] = each->second;
    }
    for (auto each = first; each != last; ++each) uncertain_.erase(each->first);
    values_.erase(first, last);
  }
  void on(const ev::SaveRestored& /*e*/) {
    forget();
    restoring_frame_ = clock_.frame;
  }
  void on(const ev::StateRestored& e) { values_[{e.scene, e.key}] = e.value; }
  void on(const ev::PhaseBegan& e) {
    if (e.phase != Phase::restart_main) return;
    restoring_frame_.reset();
    begin_clearing();
  }
  // Call before Requests hears of it.
  void on(const ev::Answered& e) {
    const OpenRequest* request = requests_.find(e.request);
    if (request == nullptr || request->kind != RequestKind::restart) return;
    if (e.outcome == Outcome::done) finish_clearing();
    if (e.outcome == Outcome::started ||
        (is_final(e.outcome) && (request->running || e.outcome == Outcome::done))) {
      reset_.clear();
      is_clearing_ = false;
    }
  }
  void on(const ev::PowerCut& /*e*/) {
    forget();
    reset_.clear();
    is_clearing_ = false;
  }
  void on(const NamesInUse& names_in_use) const {
    keep_names(names_in_use, values_);
    keep_names(names_in_use, cleared_);
  }

 private:
  bool is_restart_open() const {
    return std::ranges::any_of(requests_, [](const OpenRequest& open) {
      return open.kind == RequestKind::restart && open.answer != Outcome::queued;
    });
  }
  void begin_clearing() {
    is_clearing_ = true;
    for (const auto& [key, value] : values_) {
      if (is_restarted(world_, key.first, levels_.current()) && !reset_.contains(key.first))
        uncertain_.insert(key);
    }
  }
  void finish_clearing() {
    if (!is_clearing_) begin_clearing();
    std::erase_if(uncertain_, [&](StateKey key) {
      if (!is_restarted(world_, key.first, levels_.current())) return false;
      cleared_[key] = values_.extract(key).mapped();
      return true;
    });
  }
  void forget() {
    values_.clear();
    uncertain_.clear();
    cleared_.clear();
  }

  const World& world_;
  const Clock& clock_;
  const Levels& levels_;
  const Requests& requests_;
  Values values_, cleared_;
  std::set<StateKey> uncertain_;  // all of them are in `values_`
  std::set<SceneId> reset_;       // by the restart that is under way
  bool is_clearing_ = false;
  std::optional<std::int64_t> restoring_frame_;
};

}  // namespace levelsim::check
