#include "bench/scoreboard/bugs.h"

#include <algorithm>

#include "bench/scoreboard/flawed_managers.h"
#include "sim/driver/foreign_driver.h"
#include "sim/script/scenario_file.h"

namespace levelsim::scoreboard {
namespace {

ScenarioRunner read_twin(const std::string& name, const std::vector<std::string>& sets, RunOptions options) {
  Scenario scenario = read_scenario(SCOREBOARD_TWINS "/" + name + ".lua", {.sets = sets});
  if (!scenario.driver_path.empty()) scenario.driver = load_driver(scenario.driver_path);
  options.faults = scenario.faults;
  return {std::move(scenario), std::move(options)};
}

Bug guard_off(const std::string& guard, const std::string& fixed, FindingKind kind) {
  return {guard, fixed, kind, {"guards." + guard + "=off"}};
}

// The game in twins/games has a flaw that only its broken scenario switches on.
Bug deep_bug(const std::string& name, const std::string& fixed, FindingKind kind) {
  return {.name = name, .fixed = fixed, .kind = kind, .scenario = fixed + "_" + name, .is_deep = true};
}

}  // namespace

bool Bug::is_shown_by(const Finding& finding) const {
  return finding.kind == kind && finding.severity == Severity::error &&
         (subject.empty() || finding.subject == subject);
}

const std::vector<Bug>& planted_bugs() {
  using Kind = FindingKind;
  // clang-format off
  static const std::vector<Bug> bugs{
      // Mechanisms that shipped games have had.
      {"paused_fade", "arcade", Kind::soft_lock, {"guards.real_time_timeout=off"}, "arcade_paused_fade"},
      {"held_queue", "harbour", Kind::wait_cycle, {"guards.never_hold=off"}},
      {"uncounted_failure", "harbour", Kind::soft_lock, {"guards.report_failures=off"}},
      {"exit_at_entrance", "exits", Kind::overlap, {"flow.overlap=allow"}, {}, nullptr, "town"},
      {"second_copy", "caves", Kind::duplicate, {}, {}, make_manager_blind_to_flight},
      {"busy_in_callback", "vaults", Kind::soft_lock, {}, {}, make_manager_busy_in_callback},
      {"orphaned_prefetch", "arcade", Kind::leak, {}, {}, make_manager_keeping_orphans},
      {"stale_prompt", "arcade", Kind::dirty_restart, {}, "arcade_stale_prompt"},
      {"missed_exit", "gates", Kind::wrong_needs, {"guards.teleport_needs=off"}},
      {"indivisible_step", "caves", Kind::hitch, {"scenes.cave.sliced=false"}},
      {"routine_sweep", "vaults", Kind::hitch, {"engine.garbage=assets", "streaming.sweep=after_unload"}},
      {"straight_prefetch", "fields", Kind::late_scene, {}, "fields_extrapolated"},
      {"unflushed_save", "study", Kind::bad_save, {"guards.save_flush=off"}},
      {"short_write", "study", Kind::bad_save, {"guards.save_verify=off"}},
      {"listed_after_call", "quarry", Kind::soft_lock, {}, {}, make_manager_listing_after_call},
      // The same, in a game's own level flow or scripts, with no invariant written.
      {"shared_target", "campaign", Kind::wrong_level, {}, "campaign_shares_target"},
      {"cached_state", "caves_own_flow", Kind::dirty_restart, {}, "caves_resets_only_loaded"},
      {"stale_timer", "dungeon", Kind::stale_work, {}, "dungeon_timer_outlives_restart"},
      {"gather_on_join", "campaign", Kind::lost_state, {}, "campaign_gathers_on_join"},
      {"early_copy", "campaign", Kind::lost_state, {}, "campaign_copies_coins_early"},
      {"doomed_save", "dungeon", Kind::death_loop, {}, "dungeon_saves_while_dying"},
      {"kept_listeners", "commute", Kind::growth, {}, "commute_keeps_listeners"},
      {"stuck_fade", "campaign", Kind::soft_lock, {}, "campaign_fades_before_refusing", nullptr, "faded out"},
      // The same, of a host and its clients.
      {"dropped_mid_load", "lobby", Kind::departed_wait, {"guards.release_departed=off"}},
      {"early_report", "lobby", Kind::soft_lock, {"guards.keep_early_reports=off", "flow.timeout=none"}},
      {"failed_start", "lobby", Kind::disagreement, {"guards.agree_on_failure=off"}},
      {"dead_session", "lobby", Kind::leak, {"guards.end_session=off"}},
      {"uncounted_loader", "isles", Kind::unloaded_in_use, {"guards.hold_for_loaders=off"}},
      {"late_joiner", "lobby", Kind::early_message, {"guards.hold_messages=off"}},
      {"silent_load", "isles", Kind::dropped_peer, {"scenes.far.blocking=true"}},
      {"rejoin_falls", "lobby", Kind::no_ground, {"guards.hold_objects=off"}},
      // The guards that none of those is just the lack of.
      guard_off("hold_ground", "caves", Kind::late_scene),
      guard_off("wait_for_ground", "caves", Kind::late_scene),
      guard_off("swept_gates", "gates", Kind::wrong_needs),
      guard_off("bodies_last", "caves", Kind::no_ground),
      guard_off("urgent_first", "fields", Kind::late_scene),
      guard_off("make_room", "vaults", Kind::out_of_memory),
      guard_off("adopt_objects", "caves", Kind::lost_object),
      guard_off("named_tickets", "harbour", Kind::open_ticket),
      guard_off("release_departed", "harbour", Kind::soft_lock),
      guard_off("real_time_timeout", "arcade", Kind::soft_lock),
      guard_off("keep_unloaded_state", "caves", Kind::lost_state),
      guard_off("stamp_messages", "lobby", Kind::dirty_restart),
      guard_off("list_before_call", "quarry", Kind::soft_lock),
      // Only an unflushed file is ever damaged. That alone is a `bad_save`, which therefore does not count here.
      {"save_checksum", "study", Kind::lost_state, {"guards.save_checksum=off", "guards.save_flush=off"}},
      {"no_timeout", "arcade", Kind::soft_lock, {"flow.timeout=none"}},
      {"overlap_drop", "harbour", Kind::lost_request, {"flow.overlap=drop"}},
      {"overlap_allow", "harbour", Kind::overlap, {"flow.overlap=allow"}},
      deep_bug("death_in_one_block", "city", Kind::assertion),
      deep_bug("return_to_one_block", "city", Kind::assertion),
      deep_bug("paused_quit_on_floor_four", "tower", Kind::soft_lock),
      deep_bug("one_frame_of_a_fade", "tower", Kind::soft_lock),
      deep_bug("restart_between_two_guests", "party", Kind::soft_lock),
  };
  // clang-format on
  return bugs;
}

std::vector<std::string> fixed_twins_of(const std::vector<Bug>& bugs) {
  std::vector<std::string> names;
  for (const Bug& bug : bugs) {
    if (std::ranges::find(names, bug.fixed) == names.end()) names.push_back(bug.fixed);
  }
  return names;
}

ScenarioRunner broken_twin(const Bug& bug) {
  return read_twin(bug.scenario.empty() ? bug.fixed : bug.scenario, bug.sets,
                   {.make_driver = bug.make_driver});
}

ScenarioRunner fixed_twin(const std::string& name) { return read_twin(name, {}, {}); }

}  // namespace levelsim::scoreboard
