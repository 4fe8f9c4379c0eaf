#pragma once

// The keys and words of a world file that its reader and its writer share. Words are in the order of their
// enumerators.

#include "levelsim/world.h"
#include "sim/model/enum_names.h"

namespace levelsim {

// Each usage has our word and, after all of those, Unreal's.
inline constexpr auto usage_words =
    spelt("load", "load_and_show", "block_and_show", "block", "load_hidden", "SVB_Loading",
          "SVB_LoadingAndVisibility", "SVB_VisibilityBlockingOnLoad", "SVB_BlockingOnLoad",
          "SVB_LoadingNotVisible");
inline constexpr auto clock_words = spelt("real", "game");
inline constexpr auto on_timeout_words = spelt("skip", "abort");
inline constexpr auto overlap_words = spelt("queue", "refuse", "interrupt", "drop", "allow");
inline constexpr auto direction_words = spelt("+x", "-x", "+y", "-y");
inline constexpr auto garbage_words = spelt("nothing", "assets", "scenes");

// The name of the sublevel that holds the assets which a level announces.
inline std::string asset_sublevel_name(const Level& level) { return level.name + ".assets"; }

template <class Settings>
struct FlagKey {
  std::string_view key;
  bool Settings::*flag;
};

inline constexpr auto engine_flag_keys = std::to_array<FlagKey<EngineRules>>({
    {"cancels_loads", &EngineRules::cancels_loads},
    {"single_queue", &EngineRules::single_queue},
    {"blocking_waits_for_all", &EngineRules::blocking_waits_for_all},
    {"disable_pass", &EngineRules::disable_pass},
    {"soft_budgets", &EngineRules::soft_budgets},
    {"one_at_a_time", &EngineRules::one_at_a_time},
    {"volumes_keep_scenes", &EngineRules::volumes_keep_scenes},
    {"restamps_unloads", &EngineRules::restamps_unloads},
});

inline constexpr auto guard_keys = std::to_array<FlagKey<Guards>>({
    {"hold_ground", &Guards::hold_ground},
    {"wait_for_ground", &Guards::wait_for_ground},
    {"swept_gates", &Guards::swept_gates},
    {"teleport_needs", &Guards::teleport_needs},
    {"bodies_last", &Guards::bodies_last},
    {"urgent_first", &Guards::urgent_first},
    {"never_hold", &Guards::never_hold},
    {"make_room", &Guards::make_room},
    {"report_failures", &Guards::report_failures},
    {"adopt_objects", &Guards::adopt_objects},
    {"named_tickets", &Guards::named_tickets},
    {"release_departed", &Guards::release_departed},
    {"real_time_timeout", &Guards::real_time_timeout},
    {"keep_unloaded_state", &Guards::keep_unloaded_state},
    {"save_checksum", &Guards::save_checksum},
    {"save_flush", &Guards::save_flush},
    {"save_verify", &Guards::save_verify},
    {"keep_early_reports", &Guards::keep_early_reports},
    {"hold_for_loaders", &Guards::hold_for_loaders},
    {"agree_on_failure", &Guards::agree_on_failure},
    {"end_session", &Guards::end_session},
    {"hold_messages", &Guards::hold_messages},
    {"hold_objects", &Guards::hold_objects},
    {"stamp_messages", &Guards::stamp_messages},
    {"list_before_call", &Guards::list_before_call},
});
static_assert(guard_keys.size() == sizeof(Guards) / sizeof(bool), "every guard needs a key");

}  // namespace levelsim
