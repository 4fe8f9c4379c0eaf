#include "sim/log/applicability.h"

#include <fmt/core.h>

#include <climits>

#include "sim/base/text.h"

namespace levelsim::logs {

void LogEvidence::note(const LogRecord& record) {
  const Happening& what = record.event.what;
  events.add(what);
  if (std::holds_alternative<ev::Moved>(what) || std::holds_alternative<ev::Arriving>(what)) {
    has_positions = true;
  } else if (std::holds_alternative<ev::Joined>(what) || std::holds_alternative<ev::Arrived>(what)) {
    has_positions = has_positions || !record.lacks("at");
  } else if (const auto* began = std::get_if<ev::PhaseBegan>(&what)) {
    is_booting = began->phase == Phase::boot;
    has_phase_to_end = has_phase_to_end || began->phase != Phase::ready;
  } else if (std::holds_alternative<ev::Frames>(what)) {
    has_frames_in_play = has_frames_in_play || !is_booting;
  } else if (std::holds_alternative<ev::WaitClosed>(what)) {
    tells_how_waits_end = tells_how_waits_end || !record.lacks("how");
  } else if (const auto* request = std::get_if<ev::Requested>(&what)) {
    has_restore = has_restore || request->kind == RequestKind::restore;
  } else if (const auto* machine = std::get_if<ev::Machine>(&what)) {
    has_ceiling = has_ceiling || machine->memory > Bytes{};
  } else if (const auto* ended = std::get_if<ev::Ended>(&what)) {
    came_to_rest =
        record.lacks("how") ? !record.lacks("pending") && !ended->pending : ended->how != Ending::outlasted;
  }
}

void PositionCoverage::note(const Event& event, const check::Levels& levels, const LogRecord& from) {
  if (has_one_inside_) return;
  std::visit(
      [&]<class What>(const What& what) {
        if constexpr (std::is_same_v<What, ev::Moved>) {
          const bool takes_time = what.until > event.time;
          note_leg(what.space,
                   takes_time ? Leg{what.from, what.to, event.time, what.until}
                              : Leg::standing(what.to, event.time),
                   levels, from);
        } else if constexpr (std::is_same_v<What, ev::Joined> || std::is_same_v<What, ev::Arrived>) {
          note_leg(what.space, Leg::standing(what.at, event.time), levels, from);
        }
      },
      event.what);
}

void PositionCoverage::note_leg(SpaceId space, const Leg& leg, const check::Levels& levels,
                                const LogRecord& from) {
  const World& world = setup_.world;
  const std::optional<Point> offset = levels.offset(space);
  if (offset) {
    setup_.atlas.trace(Layer::ground, space, leg.moved(*offset * -1), trace_);
    has_one_inside_ = !trace_.inside.empty() || !trace_.crossings.empty();
  }
  if (has_one_inside_ || first_outside_) return;

  std::optional<Box> extent;
  for (const SceneId scene : setup_.atlas.scenes_in(space)) {
    if (const std::optional<Box>& bounds = world.scenes[scene].bounds)
      extent = bounds->joined(extent.value_or(*bounds));
  }
  // Where no scene has bounds, the world says nothing that a position could contradict.
  if (!extent) return;
  if (extent->is_flat()) extent->min.z = extent->max.z = 0;
  const std::string reason =
      offset ? fmt::format(
                   "this one is {}, and the scenes reach from {} to {}; give the log and the world the same "
                   "units, axes and origin",
                   to_text(leg.to), to_text(extent->min + *offset), to_text(extent->max + *offset))
             : fmt::format("this one is in the level '{}', which has no 'placed' event before it",
                           world.levels[world.spaces[space].level].name);
  first_outside_.emplace(
      Location{*from.file, from.line <= INT_MAX ? static_cast<int>(from.line) : 0},
      "no position in the log lies in any scene, so no player's path was checked: " + reason);
}

std::optional<Applicability> applicability(FindingKind kind, const LogEvidence& evidence) {
  using namespace ev;
  const check::KnownEvents& log = evidence.events;
  const auto needs = [](bool to_be_trusted, bool to_be_whole = true) {
    return !to_be_trusted ? Applicability::none : to_be_whole ? Applicability::whole : Applicability::partial;
  };
  const auto rests_on = [&](bool events) { return needs(true, events); };
  const bool tells_of_scenes = log.has<Loaded, Active>();
  // A log that has the start of an unload and never its end cannot show whether a copy is still there.
  const bool counts_copies = log.has<Unloaded>() || !log.has<UnloadRequested>();
  const bool answers = log.has<Requested>() && log.has<Answered>();

  switch (kind) {
    case FindingKind::soft_lock:
      return rests_on(log.has<WaitOpened, Arriving, Temporary>() || evidence.has_phase_to_end ||
                      (log.has<Needed>() && tells_of_scenes));
    case FindingKind::timeout: return rests_on(log.has<WaitOpened>() && evidence.tells_how_waits_end);
    case FindingKind::wait_cycle: return rests_on(log.has<WaitOpened>() && log.has<Blocked, QueueHeld>());
    case FindingKind::open_ticket: return rests_on(log.has<WaitOpened>() && log.has<PhaseBegan>());
    case FindingKind::stale_report: return rests_on(log.has<ExtraReport>());
    case FindingKind::lost_request: return needs(answers, evidence.came_to_rest);
    case FindingKind::overlap: return rests_on(answers || (log.has<Placed>() && tells_of_scenes));

    case FindingKind::hitch: return rests_on(evidence.has_frames_in_play);
    case FindingKind::late_scene:
      return needs(evidence.has_positions && log.has<Active>(), !evidence.has_unplaced_path);
    case FindingKind::no_ground: return rests_on(log.has<Bodies>());
    case FindingKind::thrash: return rests_on(log.has<LoadRequested>());
    case FindingKind::duplicate: return needs(log.has<LoadRequested>() && counts_copies);
    case FindingKind::leak:
      return needs(log.has<Needed>() && tells_of_scenes && counts_copies, evidence.came_to_rest);
    case FindingKind::unloaded_in_use:
      return rests_on(log.has<Needed>() && log.has<UnloadRequested, LoadCancelled>());
    case FindingKind::out_of_memory: return rests_on(evidence.has_ceiling && log.has<Memory>());
    case FindingKind::wrong_needs:
      return needs(evidence.runs_core && evidence.has_positions && log.has<Needed>());

    case FindingKind::dirty_restart:
      return rests_on(log.has<Sampled>() || (answers && log.has<SceneReset>()));
    case FindingKind::lost_state:
      return rests_on((log.has<StateSet>() && log.has<Active>()) || log.has<PlayerStateSet>());
    case FindingKind::bad_save: return rests_on(answers && evidence.has_restore);
    case FindingKind::lost_object: return needs(log.has<ObjectSpawned>());
    case FindingKind::wrong_level: return rests_on(answers && log.has<Entered>());
    case FindingKind::stale_work:
      return rests_on(log.has<DelayedEnded>() || (answers && log.has<StateApplied>()));
    case FindingKind::death_loop: return rests_on(answers && evidence.has_restore && log.has<Killed>());
    case FindingKind::growth:
      return rests_on(log.has<Count, Memory, Frames>() && log.has<Active, PhaseBegan>());
    case FindingKind::slow_load: return rests_on(evidence.has_load_limit && evidence.has_phase_to_end);
    case FindingKind::assertion: return rests_on(log.has<CheckFailed>());
    case FindingKind::script_error: return rests_on(log.has<ScriptError>());
    case FindingKind::unreached: return rests_on(log.has<Sometimes>());

    case FindingKind::disagreement: return needs(log.has<Connected>(), evidence.came_to_rest);
    case FindingKind::departed_wait: return needs(log.has<Connected>(), log.has<WaitOpened>());
    case FindingKind::early_message: return needs(log.has<Connected>(), log.has<StateApplied>());
    case FindingKind::dropped_peer: return needs(log.has<Connected>(), log.has<Frames>());
    default: return std::nullopt;
  }
}

}  // namespace levelsim::logs
