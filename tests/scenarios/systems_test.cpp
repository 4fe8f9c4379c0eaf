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
    {"scene_states", {"guards.report_failures=off"}, "soft_lock cave"},
    {"scene_states",
     {"engine={cancels_loads: false}"},
     "assertion a load that is no longer wanted is cancelled"},
    {"single_queue", {"guards.never_hold=off"}, "wait_cycle ship_art"},
    {"needed_sets", {"guards.hold_ground=off"}, "late_scene cave"},
    {"needed_sets", {"guards.wait_for_ground=off"}, "late_scene cave"},
    {"volumes", {"engine={volumes_keep_scenes: true}"}, "assertion locked again"},
    {"switchers", {"guards.swept_gates=off"}, "wrong_needs cave"},
    {"switchers", {"guards.teleport_needs=off"}, "wrong_needs cave"},
    {"portals", {"streaming.neighbours=1", "players.speed=40"}, "late_scene green"},
    {"slicing", {"guards.bodies_last=off"}, "no_ground cave"},
    {"slicing", {"guards.urgent_first=off"}, "late_scene cave"},
    {"slicing", {"streaming.collider_group=all_at_once"}, "hitch cave"},
    {"slicing", {"streaming.teardown=all_at_once"}, "hitch cave"},
    {"slicing", {"scenes.cave.sliced=false"}, "hitch cave"},
    {"memory", {"guards.make_room=off"}, "out_of_memory volcano"},
    {"memory", {"streaming.sweep=never"}, "out_of_memory volcano"},
    {"memory", {"streaming.sweep=after_unload"}, "assertion the scenes are gone and their assets are not"},
    {"memory", {"streaming.sweep=quiet"}, "assertion the scenes are gone and their assets are not"},
    {"memory", {"streaming.sweep={every: 5s}"}, "assertion the scenes are gone and their assets are not"},
    {"persistent_objects", {"guards.adopt_objects=off"}, "lost_object lamp"},
    {"wait_list", {"guards.named_tickets=off"}, "open_ticket slow"},
    {"timeout", {"guards.real_time_timeout=off"}, "soft_lock fade"},
    {"timeout", {"flow.timeout=none"}, "soft_lock fade"},
    {"timeout", {"flow.on_timeout=abort"}, "timeout fade"},
    {"departed_participants", {"guards.release_departed=off"}, "soft_lock drone"},
    {"overlapping_requests", {"flow.overlap=refuse"}, ""},
    {"overlapping_requests", {"flow.overlap=interrupt"}, ""},
    {"overlapping_requests", {"flow.overlap=drop"}, "lost_request ship"},
    {"overlapping_requests", {"flow.overlap=allow"}, "overlap ship"},
    {"restart_on_every_frame", {"flow.overlap=refuse"}, ""},
    {"restart_on_every_frame", {"flow.overlap=interrupt"}, ""},
    {"restart_on_every_frame", {"flow.overlap=interrupt", "engine=unreal5"}, ""},
    {"declared_participants", {"guards.list_before_call=off", "flow.timeout=none"}, "soft_lock restart.post"},
    {"change_crosses_restart", {"guards.stamp_messages=off"}, "assertion shut on the host"},
    {"loading_screen", {"flow.loading_screen=false"}, "hitch mine_main"},
    {"loading_screen", {"flow.loading_screen=false"}, "out_of_memory peak_main"},
    {"shared_sublevel", {"levels.stairs.sublevels=[]"}, "assertion the music plays on"},
    {"unloaded_state", {"guards.keep_unloaded_state=off"}, "lost_state cave"},
    {"saves", {"guards.save_flush=off"}, "bad_save slot1"},
    {"saves", {"guards.save_verify=off"}, "bad_save slot1"},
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
