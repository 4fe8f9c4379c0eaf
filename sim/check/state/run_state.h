#pragma once

#include "sim/check/checker.h"
#include "sim/check/state/loading_screen.h"
#include "sim/check/state/log_signals.h"
#include "sim/check/state/players.h"
#include "sim/check/state/requests.h"
#include "sim/check/state/scene_values.h"
#include "sim/check/state/scenes.h"
#include "sim/check/state/waits.h"

namespace levelsim::check {

template <class Reader, class What>
concept Reads = requires(Reader& reader, const What& what) {
  reader.on(what);
};

template <class What, class Reader>
void offer(const What& what, Reader& reader) {
  if constexpr (Reads<Reader, What>) reader.on(what);
}

// Hands an event to those of the readers, in order, that have an overload for it.
template <class What, class... Readers>
void deliver(const What& what, Readers&... readers) {
  (offer(what, readers), ...);
}

// The guards in effect. A guard of a part that is not core's counts as on, since switching it would change
// nothing.
inline Guards guards_in_effect(const Guards& guards, CoreParts core) {
  if (core.streaming && core.transitions && core.saves) return guards;
  Guards kept;
  const auto keep = [&](bool is_cores, std::initializer_list<bool Guards::*> switches) {
    for (bool Guards::*guard : switches) kept.*guard = guards.*guard || !is_cores;
  };
  keep(core.streaming, {&Guards::hold_ground, &Guards::wait_for_ground, &Guards::swept_gates,
                        &Guards::teleport_needs, &Guards::bodies_last, &Guards::urgent_first,
                        &Guards::never_hold, &Guards::make_room, &Guards::report_failures});
  keep(core.transitions, {&Guards::named_tickets, &Guards::release_departed, &Guards::real_time_timeout,
                          &Guards::keep_early_reports, &Guards::hold_for_loaders, &Guards::agree_on_failure,
                          &Guards::end_session, &Guards::list_before_call});
  keep(core.saves,
       {&Guards::adopt_objects, &Guards::keep_unloaded_state, &Guards::save_checksum, &Guards::save_flush,
        &Guards::save_verify, &Guards::hold_messages, &Guards::hold_objects, &Guards::stamp_messages});
  return kept;
}

// What the events have said so far, kept once for all the checks.
struct RunState {
  RunState(const Setup& run_setup, const Platform& own_platform, const Names& run_names, bool with_triggers,
           CoreParts core_parts)
      : setup(run_setup),
        platform(own_platform),
        names(run_names),
        core(core_parts),
        players(setup, clock, levels, with_triggers) {}
  RunState(const RunState&) = delete;
  RunState& operator=(const RunState&) = delete;

  template <class What>
  void record(const What& what) {
    deliver(what, faults, scenes, levels, players, loading_screen, waits, state, requests);
    if constexpr (std::is_same_v<What, ev::Ended>) has_ended = true;
    if constexpr (std::is_same_v<What, NamesInUse>) {
      for (const auto& [who, player] : players) {
        if (player.presence != Player::Presence::absent) what.keep(who);
      }
    }
  }

  // A wait that began before this has outlasted its limit at `now`, allowing a frame for its end to be seen.
  Time overdue_before(Time now) const { return now - setup.checks.settle_limit - platform.frame.budget(); }

  std::string_view name(Name who) const { return names[who]; }
  std::string_view name(SceneId scene) const { return world.scenes[scene].name; }
  std::string_view name(LevelId level) const { return world.levels[level].name; }

  const Setup& setup;
  const World& world = setup.world;
  const Platform& platform;  // this machine's
  const Names& names;
  const CoreParts core;
  const Guards guards = guards_in_effect(world.guards, core);
  Clock clock;
  Faults faults{clock};
  Scenes scenes{clock};
  Levels levels{world};
  Players players;
  Waits waits{clock, names, faults};
  Requests requests{clock};
  SceneValues state{world, clock, levels, requests};
  LoadingScreen loading_screen{world, clock, waits};
  KnownEvents known_events = KnownEvents::of_a_run();
  bool has_ended = false;
};

}  // namespace levelsim::check
