// Logs as a game would write them: few kinds of event, and few fields.

#include <sstream>

#include "tests/sim/log/logged.h"

namespace levelsim {
namespace {

struct GameLog {
  const char* what;
  Strings lines, findings;
  Strings sets = {};
};

Strings operator+(Strings first, const Strings& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

const Strings door_awaited{"1 wait_opened who=door phase=restart.pre"};
const Strings cave_up{"0 needed scene=cave holder=p1", "0 load_requested scene=cave", "1 loaded scene=cave",
                      "1 active scene=cave"};
const Strings in_level_one{"0 loaded scene=one_main",          "0 placed level=one",
                           "0 active scene=one_main",          "1 joined who=p1 at=[50,10]",
                           "2 phase phase=transition.pre",     "3 loaded scene=two_main",
                           "3 placed level=two offset=[0,50]", "3 active scene=two_main",
                           "4 phase phase=transition.main",    "5 phase phase=transition.post"};
const std::string at_rest = "9 ended pending=false";

void expect_findings(std::initializer_list<GameLog> logs) {
  for (const GameLog& log : logs) {
    EXPECT_EQ(findings_in(check_text(log_of(log.lines), corridor_world(log.sets))), log.findings) << log.what;
  }
}

TEST(LogCheck, AnOpenWaitIsASoftLockOnlyIfItCannotEndOrHasTakenTooLong) {
  expect_findings({
      {"just stops", door_awaited + Strings{"600 x_tick"}, {}},
      {"outlasts", door_awaited + Strings{"601 x_tick"}, {"soft_lock door"}},
      {"outlasts the world's own limit",
       door_awaited + Strings{"9 x_tick"},
       {"soft_lock door"},
       {"checks.settle_limit=5s"}},
      {"ends within the limit", door_awaited + Strings{"500 wait_closed who=door", "2000 x_tick"}, {}},
      {"nothing is pending", door_awaited + Strings{at_rest}, {"soft_lock door"}},
      {"something is pending", door_awaited + Strings{"9 ended pending=true"}, {}},
      {"no word on that", door_awaited + Strings{"9 ended"}, {}},
      {"destroyed",
       door_awaited + Strings{"2 participant_left who=door", "3 x_tick"},
       {"soft_lock door"},
       {"flow.timeout=none"}},
      {"only just destroyed",
       door_awaited + Strings{"2 participant_left who=door"},
       {},
       {"flow.timeout=none"}},
      {"a timeout is to come", door_awaited + Strings{"2 handler_ended who=door threw=true", "9 x_tick"}, {}},
      {"it never came",
       door_awaited + Strings{"2 handler_ended who=door threw=true", "40 x_tick"},
       {"soft_lock door"}},
      {"a phase with nobody", {"1 phase phase=restart.pre", "700 x_tick"}, {"soft_lock restart.pre"}},
      {"a scene",
       {"0 needed scene=cave holder=p1", "0 load_requested scene=cave", "700 x_tick"},
       {"soft_lock cave"}},
      {"a cycle",
       door_awaited + Strings{"1 blocked who=door awaited=ready", "700 x_tick"},
       {"soft_lock door", "wait_cycle door"}},
  });
  const ScenarioResult result = check_text(log_of(door_awaited + Strings{"4 x_tick"}));
  ASSERT_EQ(result.notes.size(), 1U);
  EXPECT_THAT(result.notes[0], HasSubstr("stops in restart.pre, still waiting for door after 3 s"));
}

TEST(LogCheck, FindsWhatAMinimalLogShows) {
  expect_findings({
      {"duplicate", cave_up + Strings{"2 load_requested scene=cave"}, {"duplicate cave"}},
      {"leak", cave_up + Strings{"2 released scene=cave holder=p1", at_rest}, {"leak cave"}},
      {"an old leak", cave_up + Strings{"2 released scene=cave holder=p1", "700 x_tick"}, {"leak cave"}},
      {"in use", cave_up + Strings{"2 unload_requested scene=cave", "3 x_tick"}, {"unloaded_in_use cave"}},
      {"open ticket", door_awaited + Strings{"2 phase phase=ready"}, {"open_ticket door"}},
      {"open ticket without phases",
       door_awaited + Strings{"2 wait_opened who=hud phase=restart.main"},
       {"open_ticket door"}},
      {"timeout", door_awaited + Strings{"2 wait_closed who=door how=timeout"}, {"timeout door"}},
      {"late",
       {"0 active scene=hall", "0 moved who=p1 to=[90,10]", "1 moved who=p1 to=[101,10]", "2 x_tick"},
       {"late_scene cave"}},
      {"late on a leg",
       {"0 active scene=hall", "0 moved who=p1 from=[90,10] to=[190,10] until_us=9e6", "2 active scene=cave"},
       {"late_scene cave"}},
      {"late in a level",
       in_level_one + Strings{"6 moved who=p1 to=[50,60]", "7 inactive scene=two_main", "8 x_tick"},
       {"late_scene two_main"},
       {"start=one"}},
      {"both levels",
       in_level_one + Strings{"5 level level=two signal=complete", "6 phase phase=ready", "7 x_tick"},
       {"overlap two"},
       {"start=one"}},
      {"hitch", {"1 frames cost_us=20001"}, {"hitch frame"}},
      {"a preset's costs are not the log's",
       {R"(1 frames cost_us=9e4 causes=[{"scene":"cave","cost_us":8e4}])"},
       {"hitch cave"},
       {"platform=ps4"}},
      {"hitch by counts",
       {R"(1 frames cost_us=3e4 causes=[{"scene":"hall","count":5},{"scene":"cave","count":90}])"},
       {"hitch cave"}},
      {"memory", cave_up + Strings{"2 memory bytes=2e8"}, {"out_of_memory cave"}},
      {"lost",
       {"1 requested kind=restart request=a",
        "1 requested kind=transition level=two request=18446744073709551615",
        "2 answered request=a outcome=done", at_rest},
       {"lost_request two"}},
  });
}

TEST(LogCheck, RaisesNoAlarmOverWhatALogLeavesOut) {
  const Strings carried{"6 unloaded scene=one_main", "7 phase phase=ready", "8 moved who=p1 to=[50,60]",
                        at_rest};
  expect_findings({
      {"no needs", {"0 loaded scene=cave", at_rest}, {}},
      {"only needs", {"0 needed scene=cave holder=p1", at_rest}, {}},
      {"preloaded", cave_up + Strings{"2 needed scene=hall holder=p1", "3 loaded scene=hall", at_rest}, {}},
      {"not yet unloaded", cave_up + Strings{"2 released scene=cave holder=p1", "60 x_tick"}, {}},
      {"needed before joining",
       cave_up + Strings{"2 joined who=p1 at=[150,10]", "3 left who=p1", "3 released scene=cave holder=p1",
                         "4 unload_requested scene=cave", "4 unloaded scene=cave", at_rest},
       {}},
      {"no end of unloads",
       cave_up + Strings{"2 released scene=cave holder=p1", "3 unload_requested scene=cave",
                         "4 load_requested scene=cave", at_rest},
       {}},
      {"reasons after commands",
       cave_up + Strings{"2 unload_requested scene=cave frame=100",
                         "2.001 released scene=cave holder=p1 frame=100"},
       {}},
      {"no scenes", {"0 moved who=p1 to=[150,10]", at_rest}, {}},
      {"no position", {"0 joined who=p1", "1 active scene=cave", at_rest}, {}},
      {"no phases", door_awaited + Strings{"2 wait_closed who=door phase=restart.pre", at_rest}, {}},
      {"the phase after its wait",
       door_awaited +
           Strings{"1 phase phase=restart.pre", "2 wait_closed who=door", "2 phase phase=ready", at_rest},
       {}},
      {"no answers", {"1 requested kind=restart", at_rest}, {}},
      {"no arrivals and no level signals", in_level_one + carried, {}, {"start=one"}},
      {"only placements", {"0 placed level=one", "1 placed level=two", at_rest}, {}},
      {"no resets",
       {"0 placed level=one", "0 active scene=one_main", "1 requested kind=restart request=1",
        "1 answered request=1 outcome=started", "2 answered request=1 outcome=done"},
       {},
       {"start=one"}},
      {"the rest of a restore",
       cave_up + Strings{"2 state_set scene=cave key=door value=open",
                         "3 requested kind=save request=1 slot=a", "4 answered request=1 outcome=done",
                         "5 requested kind=restore request=2 slot=a", "6 save_restored request=2"},
       {}},
      {"boot", {"0 phase phase=boot", "0 frames cost_us=1e6", "1 phase phase=ready"}, {}},
      {"a clock from 1970", {"1.8e9 wait_opened who=door phase=boot", "1800000005 x_tick"}, {}},
  });
}

TEST(LogCheck, DoesNotJudgeAFrameThatTheLogStopsIn) {
  const Strings back{"0 active scene=cave", "1 state_set scene=cave key=door value=open",
                     "2 unloaded scene=cave", "3 loaded scene=cave", "3 active scene=cave"};
  const Strings dropped{"1 needed scene=cave holder=p1", "1 loaded scene=cave",
                        "2 unload_requested scene=cave"};
  expect_findings({
      {"the state may yet be applied", back, {}},
      {"it was not", back + Strings{"4 x_tick"}, {"lost_state cave"}},
      {"the need may yet be released", dropped, {}},
      {"it was not", dropped + Strings{"3 x_tick"}, {"unloaded_in_use cave"}},
  });
}

TEST(LogCheck, ListsTheChecksThatHadNothingToGoOn) {
  const auto applied = [](const Strings& lines, NeedsPolicy policy = NeedsPolicy::foreign) {
    const ScenarioResult result = check_text(log_of(lines), corridor_world(), {.policy = policy});
    std::string kinds;
    for (const FindingKind kind : all_of<FindingKind>()) {
      if (kind <= FindingKind::dropped_peer && std::ranges::count(result.not_applied, kind) == 0)
        kinds.append(name_of(kind)).append(" ");
    }
    return kinds;
  };
  EXPECT_EQ(applied({"0 x_tick"}), "");
  EXPECT_EQ(applied(door_awaited), "soft_lock ");
  EXPECT_EQ(applied({"0 frames cost_us=1"}), "hitch ");
  EXPECT_EQ(applied(cave_up), "soft_lock thrash duplicate ");
  EXPECT_EQ(applied(cave_up + Strings{at_rest}), "soft_lock thrash leak duplicate ");
  const Strings walking = cave_up + Strings{"2 moved who=p1 to=[150,10]"};
  EXPECT_EQ(applied(walking), "soft_lock late_scene thrash duplicate ");
  EXPECT_EQ(applied(walking, NeedsPolicy::world), "soft_lock late_scene thrash duplicate wrong_needs ");
}

TEST(LogCheck, SaysWhyIfNothingWasTested) {
  const auto reason = [](const Strings& lines, const Strings& sets = {}) -> std::string {
    std::istringstream stream(log_of(lines));
    const LogSource source{.path = "game.jsonl", .stream = &stream};
    levelsim::Setup setup(corridor_world(sets));
    const std::optional<InputError> error = check_logs(setup, {&source, 1}).nothing_tested;
    return error ? error->what() : "";
  };
  const Strings outside{"0 active scene=hall", "0 frames cost_us=1", "1 moved who=p1 to=[50,-10]"};
  EXPECT_THAT(reason({"0 x_tick"}), HasSubstr("game.jsonl: no check applied"));
  EXPECT_THAT(reason({"0 moved who=p1 to=[50,10]"}), HasSubstr("no check applied"));
  EXPECT_THAT(reason({"0 phase phase=ready"}), HasSubstr("no check applied"));
  EXPECT_THAT(reason(outside), HasSubstr("game.jsonl:3: no position in the log lies in any scene"));
  EXPECT_THAT(reason(outside), HasSubstr("(50, -10), and the scenes reach from (0, 0) to (200, 20)"));
  EXPECT_THAT(reason({"0 active scene=one_main", "1 joined who=p1 at=[50,10]"}, {"start=one"}),
              HasSubstr("the level 'one', which has no 'placed' event"));
  EXPECT_EQ(reason({"0 frames cost_us=1"}), "");
  EXPECT_EQ(reason(outside + Strings{"2 moved who=p1 to=[50,10]"}), "");
  EXPECT_EQ(reason(outside + Strings{"2 moved who=p1 to=[50,30] until_us=9e6"}), "")
      << "a leg crosses the hall";
  EXPECT_EQ(
      reason({"0 placed level=one offset=[0,500]", "0 active scene=one_main", "1 joined who=p1 at=[50,510]"},
             {"start=one"}),
      "");
}

TEST(LogCheck, APathThroughALevelThatWasNeverPlacedIsNotTakenForChecked) {
  const ScenarioResult result = check_text(
      log_of({"0 active scene=hall", "0 joined who=p1 at=[50,10]", "1 joined who=p2 space=two at=[50,10]"}));
  EXPECT_THAT(result.not_applied, testing::Contains(FindingKind::late_scene));
}

TEST(LogCheck, AFrameThatAGameMeasuredIsNoEstimate) {
  const std::string frame = R"(1 frames cost_us=3e4 causes=[{"scene":"cave","cost_us":29e3}])";
  EXPECT_EQ(findings_in(check_text(log_of({"0 log simulated=true", frame}))), Strings{"hitch cave warning"});
  EXPECT_EQ(findings_in(check_text(log_of({frame}))), Strings{"hitch cave"});
  EXPECT_EQ(findings_in(check_text(log_of({"0 machine peer=p2 assumed=objects", frame + " peer=p2"}))),
            Strings{"hitch cave"});
}

TEST(LogCheck, AFindingHasItsLineAndItsStory) {
  const ScenarioResult result =
      check_text(log_of(cave_up + Strings{"2 phase phase=restart.pre", "2 wait_opened who=door",
                                          "2 wait_opened who=hud", "3 wait_closed who=hud", at_rest}));
  ASSERT_EQ(findings_in(result), Strings{"soft_lock door"});
  const Occurrence& found = result.findings[0].found;
  EXPECT_EQ(found.log, "game.jsonl");
  EXPECT_EQ(found.line, 6);
  ASSERT_EQ(found.story.size(), 3U);
  EXPECT_EQ(found.story[0].text, "line 5: phase restart.pre");
  EXPECT_EQ(found.story[1].text, "line 6: door is awaited in restart.pre");
  EXPECT_THAT(found.finding.message,
              HasSubstr("waiting for door, which has not reported; hud reported after 1 s"));
}

TEST(LogCheck, ReusesNamesAndStillKnowsThoseThatMatter) {
  Strings lines = cave_up + door_awaited + Strings{"1 state_set scene=hall key=chest value=open"};
  for (int i = 0; i < 1500; ++i) {
    for (const char* line : {"2 wait_opened who=w", "2 wait_closed who=w", "2 needed scene=cave holder=h",
                             "2 released scene=cave holder=h", "2 moved to=[150,10] who=q", "2 left who=q",
                             "2 state_set scene=cave key=score value=v"}) {
      lines.push_back(line + std::to_string(i));
    }
  }
  std::size_t most_names = 0;
  const auto count_names = [&](const Event& /*event*/, const Names& names, bool /*is_implied*/) {
    most_names = names.size();
  };
  const ScenarioResult result =
      check_text(log_of(lines + Strings{"3 unload_requested scene=cave", "3 unloaded scene=hall",
                                        "4 active scene=hall", at_rest}),
                 corridor_world(), {.observer = count_names});
  EXPECT_LT(most_names, 500U);
  ASSERT_EQ(findings_in(result), (Strings{"soft_lock door", "unloaded_in_use cave", "lost_state hall"}));
  EXPECT_EQ(result.findings[0].found.line, 5);
  EXPECT_THAT(result.findings[0].found.finding.message, HasSubstr("w4 after 0 s and 1495 more"));
  EXPECT_THAT(result.findings[1].found.finding.message, HasSubstr("while needed by p1"));
  EXPECT_THAT(result.findings[2].found.finding.message,
              HasSubstr("chest of hall is unset but should be 'open'"));
}

TEST(LogCheck, RefusesToHoldEverMoreAtOnce) {
  std::string log;
  for (int i = 0; i < 4100; ++i)
    log += R"({"t_us":1,"event":"wait_opened","who":"w)" + std::to_string(i) + "\"}\n";
  EXPECT_EQ(refusal_of(log),
            "game.jsonl:4097: there are more than 4096 open waits at once; is 'wait_closed' missing?");
}

}  // namespace
}  // namespace levelsim
