#pragma once

#include "sim/check/check.h"
#include "sim/check/coverage/feature_hits.h"

namespace levelsim::check {

template <class What>
concept ChangesSceneState = is_one_of<What, ev::LoadRequested, ev::Loaded, ev::LoadFailed, ev::LoadCancelled,
                                      ev::Activating, ev::Active, ev::Inactive, ev::Dormant, ev::Unloaded>;

// Records what a run has exercised. This check reports no findings.
class Coverage : public Check {
 public:
  Coverage(const RunState& shared_state, Findings& run_findings);

  template <class What>
  void before(const What& e) {
    feature_hits_.count_event();
    if constexpr (ChangesSceneState<What>) --scenes_in_[run_state.scenes[e.scene].state];
    if constexpr (std::is_same_v<What, ev::Moved>) {
      if (!world.portals.empty()) moved_from_ = place_of(e.who);
    }
  }

  template <ChangesSceneState What>
  void on(const What& e) {
    const SceneState state = run_state.scenes[e.scene].state;
    ++scenes_in_[state];
    coverage_.arose |= circumstance_bit(state);
    if (state == SceneState::active) reach(Landmark::scene, e.scene.index());
  }
  void on(const ev::PowerCut& /*e*/) { unload_all(); }
  void on(const ev::PhaseBegan& e) { coverage_.arose |= circumstance_bit(e.phase); }
  void on(const ev::Acted& e) { meet(stimulus_of(e.action), e.scene); }
  void on(const ev::FaultInjected& e) { meet(stimulus_of(e.fault), e.scene); }
  void on(const ev::Entered& e) { reach(Landmark::level, e.level.index()); }
  void on(const Passage& passage);
  void on(const ev::Requested& e);
  void on(const ev::Sometimes& e);

  void conclude(RunResult& run_result);

 private:
  void unload_all();
  void meet(std::size_t stimulus, SceneId scene);
  void reach(Landmark kind, std::size_t index);
  void find_portal(Name who, SceneId entered);
  Place place_of(Name who) const;
  bool is_at(const Portal::End& end, Place place) const;

  RunCoverage coverage_;
  FeatureHits feature_hits_;
  EnumMap<SceneState, std::size_t> scenes_in_;
  Place moved_from_;                              // where the player who moved last was before
  std::array<std::uint64_t, 2> last_requests_{};  // the latest first; zero for none
  int repeats_ = 0;                               // of the latest request
};

}  // namespace levelsim::check
