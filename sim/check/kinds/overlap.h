#pragma once

#include "sim/check/check.h"

namespace levelsim::check {

// Two transitions or restarts at once, or two levels where there should be one.
class Overlap : public Check {
 public:
  using Check::Check;

  void before(const ev::Answered& e) {
    const OpenRequest* request = run_state.requests.find(e.request);
    if (request == nullptr || !request->changes_phase()) return;
    if (e.outcome == Outcome::interrupted || e.outcome == Outcome::failed) cut_short_ = true;
    if (e.outcome == Outcome::started) judge_start(*request);
  }
  void on(const ev::WaitClosed& e) { cut_short_ = cut_short_ || e.how == WaitEnd::timeout; }

  void on(const ev::Placed& /*e*/) { changed_ = true; }
  void on(const ev::LevelSignalled& /*e*/) { changed_ = true; }
  void on(const ev::PhaseBegan& /*e*/) { changed_ = true; }
  void on(const ev::Loaded& e) { changed_ = changed_ || world.scenes[e.scene].level; }

  void on(const FrameEnded& e) {
    if (changed_ && !e.is_cut) judge_placement();
  }
  void on(const ev::Ended& e) {
    if (e.how == Ending::settled) judge_ready();
  }

 private:
  void judge_placement() {
    changed_ = false;
    const std::vector<ev::Placed>& placed = run_state.levels.placed();
    for (std::size_t newer = 1; newer < placed.size(); ++newer) {
      for (std::size_t older = 0; older < newer; ++older) judge_bounds(placed[older], placed[newer]);
    }
    if (run_state.waits.phase() != Phase::ready) return;
    if (placed.size() < 2) cut_short_ = false;
    if (!cut_short_) judge_ready();
  }

  void judge_start(const OpenRequest& request) {
    for (const OpenRequest& other : run_state.requests) {
      if (&other == &request || !other.changes_phase() || !other.running) continue;
      findings.report({FindingKind::overlap, subject_of(run_state, request), now()}, [&] {
        return Explanation{
            fmt::format("overlap at {}: {} started while {}, requested at {}, was still in {}",
                        to_text(now()), describe(run_state, request), describe(run_state, other),
                        to_text(other.at), name_of(run_state.waits.phase())),
            run_state.core.transitions
                ? "Set flow.overlap to queue, refuse or interrupt."
                : "Queue or refuse a request while another runs, or interrupt that one first."};
      });
    }
  }

  std::optional<Box> resident_bounds(const ev::Placed& placed) const {
    const SceneId scene = world.levels[placed.level].scene;
    const std::optional<Box>& bounds = world.scenes[scene].bounds;
    if (!bounds || !run_state.scenes[scene].is_resident()) return std::nullopt;
    return bounds->moved(placed.offset);
  }

  void judge_bounds(const ev::Placed& older, const ev::Placed& newer) {
    if (world.flow.loading_screen) return;  // nobody sees the two levels together
    const std::optional<Box> a = resident_bounds(older), b = resident_bounds(newer);
    if (!a || !b) return;
    for (int axis = 0; axis < 3; ++axis) {
      const double low = std::max(a->min[axis], b->min[axis]), high = std::min(a->max[axis], b->max[axis]);
      // Levels placed edge to edge may overlap by a rounding error.
      const double rounding = 1e-9 * (1 + std::abs(older.offset[axis]) + std::abs(newer.offset[axis]));
      if (high - low <= rounding) return;
    }
    findings.report({FindingKind::overlap, name(newer.level), now()}, [&] {
      return Explanation{fmt::format("overlap at {}: level {}, placed at {}, overlaps level {}, placed at {}",
                                     to_text(now()), name(newer.level), to_text(newer.offset),
                                     name(older.level), to_text(older.offset)),
                         run_state.core.transitions
                             ? "Raise placement.padding."
                             : "Place a level clear of every one that is still loaded."};
    });
  }

  void judge_ready() {
    const std::vector<ev::Placed>& placed = run_state.levels.placed();
    // A level may be gone while its scenes linger, so only a log that tells of levels can show this.
    if (placed.size() < 2 || !run_state.known_events.has<ev::LevelSignalled>()) return;
    findings.report({FindingKind::overlap, name(placed.back().level), now()}, [&] {
      return Explanation{
          fmt::format("overlap at {}: the game is ready, but the levels {} and {} are both still there",
                      to_text(now()), name(placed.front().level), name(placed.back().level)),
          "End a transition only when the old level is gone, and release everything that still needs its "
          "scenes."};
    });
  }

  bool changed_ = false;
  // A guard ended a transition early, so a level may rightly still be on its way out.
  bool cut_short_ = false;
};

}  // namespace levelsim::check
