#pragma once

#include "sim/check/checker.h"
#include "sim/check/state/levels.h"
#include "sim/check/state/log_signals.h"
#include "sim/log/read/event_reader.h"

namespace levelsim::logs {

// What a log has given the checks to go on.
struct LogEvidence {
  explicit LogEvidence(const Setup& setup, NeedsPolicy policy)
      : runs_core(policy == NeedsPolicy::world),
        has_ceiling(setup.platform.memory.has_value()),
        has_load_limit(setup.checks.load_time.has_value()) {}

  // Takes a line as the game wrote it, before it is normalized.
  void note(const LogRecord& record);

  check::KnownEvents events;
  bool runs_core, has_ceiling, has_load_limit;
  bool has_positions = false, tells_how_waits_end = false, has_restore = false;
  bool is_booting = false;
  bool has_frames_in_play = false;  // no frame of the boot is a hitch
  bool has_phase_to_end = false;
  bool came_to_rest = false;       // `ended` says that nothing was pending, or that it settled
  bool has_unplaced_path = false;  // a player was in a level that the log had not placed
};

// Whether the players' positions lie in the world's scenes at all. If none does, the log and the world differ
// in their units or axes, and `late_scene` would pass for want of any scene to be late.
class PositionCoverage {
 public:
  explicit PositionCoverage(const Setup& setup) : setup_(setup) {}

  // Takes a normalized event, and the places of the levels on its machine.
  void note(const Event& event, const check::Levels& levels, const LogRecord& from);
  // Says why, if the log has positions and none lies in a scene.
  std::optional<InputError> mismatch() const { return has_one_inside_ ? std::nullopt : first_outside_; }

 private:
  void note_leg(SpaceId space, const Leg& leg, const check::Levels& levels, const LogRecord& from);

  const Setup& setup_;
  Trace trace_;
  bool has_one_inside_ = false;
  std::optional<InputError> first_outside_;
};

enum class Applicability : std::uint8_t {
  none,     // what the check finds may be no more than an event that the game does not write
  partial,  // what the check finds is true, but finding nothing proves nothing
  whole,
};

constexpr bool is_about_network(FindingKind kind) {
  return kind >= FindingKind::disagreement && kind <= FindingKind::dropped_peer;
}

// Nothing for a kind that is not found from events.
std::optional<Applicability> applicability(FindingKind kind, const LogEvidence& evidence);

}  // namespace levelsim::logs
