// The system scenarios pass as they are. Here each is run with one thing changed, to show that it was
// that setting or guard which made it pass.

#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "sim/check/checker.h"
#include "sim/model/random_choices.h"
#include "sim/script/scenario_file.h"

namespace levelsim {
namespace {

RunResult play_scenario(const Scenario& scenario, std::uint64_t seed, bool skip_idle_frames = true) {
  RandomChoices choices(seed);
  Names names;
  Checker checker(*scenario.setup, names);
  play(*scenario.setup, *scenario.make_script(), choices, names, checker,
       {.faults = scenario.faults, .skip_idle_frames = skip_idle_frames});
  return checker.take_result();
}

// Each error of the first runs, as "kind subject".
std::set<std::string> errors_with(const std::string& name, const std::vector<std::string>& sets) {
  const Scenario scenario = read_scenario(LEVELSIM_ROOT
                                              "/scenarios"
                                              "/systems/" +
                                              name + ".lua",
                                          {.sets = sets});
  std::set<std::string> errors;
  for (std::int64_t seed = 1; seed <= std::min<std::int64_t>(scenario.runs, 12); ++seed) {
    for (const Finding& finding : play_scenario(scenario, static_cast<std::uint64_t>(seed)).findings) {
      if (finding.severity == Severity::error)
        errors.insert(std::string(name_of(finding.kind)) + " " + finding.subject);
    }
  }
  return errors;
}

struct Variation {
  std::string scenario;
  std::vector<std::string> sets;
  std::string error;  // empty: there is none
};

const std::vector<Variation> variations{
    {"s1_scene_states", {"guards.report_failures=off"}, "soft_lock cave"},
    {"s1_scene_states",
     {"engine={cancels_loads: false}"},
     "assertion a load that is no longer wanted is cancelled"},
    {"s1_single_queue", {"guards.never_hold=off"}, "wait_cycle ship_art"},
    {"s2_needed_sets", {"guards.hold_ground=off"}, "late_scene cave"},
    {"s2_needed_sets", {"guards.wait_for_ground=off"}, "late_scene cave"},
    {"s3_volumes", {"engine={volumes_keep_scenes: true}"}, "assertion locked again"},
    {"s4_switchers", {"guards.swept_gates=off"}, "wrong_needs cave"},
    {"s4_switchers", {"guards.teleport_needs=off"}, "wrong_needs cave"},
    {"s5_portals", {"streaming.neighbours=1", "players.speed=40"}, "late_scene green"},
    {"s6_slicing", {"guards.bodies_last=off"}, "no_ground cave"},
    {"s6_slicing", {"guards.urgent_first=off"}, "late_scene cave"},
    {"s6_slicing", {"streaming.collider_group=all_at_once"}, "hitch cave"},
    {"s6_slicing", {"streaming.teardown=all_at_once"}, "hitch cave"},
    {"s6_slicing", {"scenes.cave.sliced=false"}, "hitch cave"},
    {"s7_memory", {"guards.make_room=off"}, "out_of_memory volcano"},
    {"s7_memory", {"streaming.sweep=never"}, "out_of_memory volcano"},
    {"s7_memory", {"streaming.sweep=after_unload"}, "assertion the scenes are gone and their assets are not"},
    {"s7_memory", {"streaming.sweep=quiet"}, "assertion the scenes are gone and their assets are not"},
    {"s7_memory", {"streaming.sweep={every: 5s}"}, "assertion the scenes are gone and their assets are not"},
    {"s8_persistent_objects", {"guards.adopt_objects=off"}, "lost_object lamp"},
    {"t5_wait_list", {"guards.named_tickets=off"}, "open_ticket slow"},
    {"r2_timeout", {"guards.real_time_timeout=off"}, "soft_lock fade"},
    {"r2_timeout", {"flow.timeout=none"}, "soft_lock fade"},
    {"r2_timeout", {"flow.on_timeout=abort"}, "timeout fade"},
    {"r2_departures", {"guards.release_departed=off"}, "soft_lock drone"},
    {"r2_overlap", {"flow.overlap=refuse"}, ""},
    {"r2_overlap", {"flow.overlap=interrupt"}, ""},
    {"r2_overlap", {"flow.overlap=drop"}, "lost_request ship"},
    {"r2_overlap", {"flow.overlap=allow"}, "overlap ship"},
    {"r2_restart_on_every_frame", {"flow.overlap=refuse"}, ""},
    {"r2_restart_on_every_frame", {"flow.overlap=interrupt"}, ""},
    {"r2_restart_on_every_frame", {"flow.overlap=interrupt", "engine=unreal5"}, ""},
    {"p1_unloaded_state", {"guards.keep_unloaded_state=off"}, "lost_state cave"},
    {"p2_saves", {"guards.save_flush=off"}, "bad_save slot1"},
    {"p2_saves", {"guards.save_verify=off"}, "bad_save slot1"},
};

TEST(Systems, EachGuardAndSettingMakesItsDifference) {
  for (const Variation& variation : variations) {
    SCOPED_TRACE(variation.scenario + " with " + variation.sets.front());
    const std::set<std::string> errors = errors_with(variation.scenario, variation.sets);
    if (variation.error.empty()) {
      EXPECT_THAT(errors, testing::IsEmpty());
    } else {
      EXPECT_THAT(errors, testing::Contains(variation.error));
    }
  }
}

TEST(Systems, EachScenarioRepeatsExactlyWithOrWithoutSkipping) {
  int count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(LEVELSIM_ROOT "/scenarios"
                                                                             "/systems")) {
    if (entry.path().extension() != ".lua") continue;
    const Scenario scenario = read_scenario(entry.path());
    const std::uint64_t digest = play_scenario(scenario, 1).digest;
    EXPECT_EQ(play_scenario(scenario, 1).digest, digest) << scenario.name;
    EXPECT_EQ(play_scenario(scenario, 1, false).digest, digest) << scenario.name;
    ++count;
  }
  EXPECT_GT(count, 20);
}

}  // namespace
}  // namespace levelsim
