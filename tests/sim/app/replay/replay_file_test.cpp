#include "sim/app/replay/replay_folder.h"
#include "tests/sim/app/refusal.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

using testing::HasSubstr;

class ReplayFileTest : public testing::Test {
 protected:
  ReplayFileTest() {
    replay.scenario = scratch.write("suite/door.lua", "return {}\n");
    replay.settings.overrides.platform = scratch.write("suite/console.yaml", "format: 1\n");
    replay.inputs = hash_inputs({replay.scenario, replay.settings.overrides.platform});
    replay.finding = {
        .kind = FindingKind::soft_lock, .subject = "null", .message = "stuck: \"x\"", .at = Time(2s)};
  }

  std::string text() const { return replay_yaml(replay, {}, scratch.path() / "out/a.yaml"); }
  Replay saved_and_read(const std::string& name = "out/a.yaml") const {
    return read_replay(scratch.write(name, text()));
  }

  Scratch scratch;
  Replay replay;
};

TEST_F(ReplayFileTest, EverythingComesBack) {
  const std::string odd_label = " a,b=c: #%41\xff\n0*3";
  replay.settings.overrides.sets = {"a.b={c: 'd', e: \"f\\\"}", "x=|\n\tlines"};
  replay.settings.faults[Fault::throws] = Chance{123};
  replay.settings.roam = {3, {RoamAction::save, RoamAction::walk}};
  replay.settings.watchdog = 1500us;
  replay.finding.subject = "caf\xe9\u202b\n";
  replay.run.seed = 17;
  const LabelId odd = replay.run.tapes.labels.add(odd_label), empty = replay.run.tapes.labels.add("");
  replay.run.tapes.streams = {{"p: \xc3\xa9", {{UINT64_MAX - 1, odd, false}, {4, empty, true}}}};

  const Replay read = saved_and_read();
  EXPECT_THAT(text(), HasSubstr("scenario: ../suite/door.lua\n"));
  EXPECT_TRUE(std::filesystem::equivalent(read.scenario, replay.scenario));
  EXPECT_TRUE(
      std::filesystem::equivalent(read.settings.overrides.platform, replay.settings.overrides.platform));
  EXPECT_EQ(read.settings.overrides.sets, replay.settings.overrides.sets);
  EXPECT_EQ(read.settings.faults, replay.settings.faults);
  EXPECT_EQ(identity_of(read.finding), identity_of(replay.finding));
  EXPECT_EQ(read.finding.at, Time(2s));
  EXPECT_EQ(read.settings.roam, replay.settings.roam);
  EXPECT_EQ(read.settings.watchdog, 1500us);
  EXPECT_EQ(read.run.seed, 17);
  const Tape& tape = read.run.tapes.streams.at(0);
  EXPECT_EQ(tape.stream, "p: \xc3\xa9");
  EXPECT_EQ(read.run.tapes.labels[tape.draws.at(0).label], odd_label);
  EXPECT_EQ(tape.draws[0].value, UINT64_MAX - 1);
  EXPECT_FALSE(tape.draws[0].starts_step);
  EXPECT_TRUE(tape.draws.at(1).starts_step);
}

TEST_F(ReplayFileTest, RunsOfZerosAreFolded) {
  const LabelId label = replay.run.tapes.labels.add("strikes");
  Tape marked{"fault", std::vector<Draw>(500, {0, label, true})},
      plain{"scenario", std::vector<Draw>(500, {0, label})};
  marked.draws[400].value = plain.draws[400].value = 1;
  replay.run.tapes.streams = {marked, plain};

  EXPECT_THAT(text(), testing::EndsWith("choices:\n  fault:\n    - step: strikes=0\n      times: 400\n"
                                        "    - step: strikes=1\n    - step: strikes=0\n      times: 99\n"
                                        "  scenario:\n    - draws: 0*400, strikes=1, 0*99\n"));
  const Replay read = saved_and_read();
  EXPECT_EQ(read.run.tapes.draws(), 1000);
  for (const Tape& tape : read.run.tapes.streams) EXPECT_EQ(tape.live_size(), 401);
}

TEST_F(ReplayFileTest, ALineOfSeveralChoicesIsRepeatedWhole) {
  std::string file = text();
  file.replace(file.find("choices: {}"), 11, "choices: {s: [{draws: a=9}, {step: 'a=1, b=2', times: 2}]}");
  const Replay read = read_replay(scratch.write("out/a.yaml", file));
  std::string draws;
  for (const Draw& draw : read.run.tapes.streams.at(0).draws)
    draws += (draw.starts_step ? "|" : "") + read.run.tapes.labels[draw.label] + std::to_string(draw.value);
  EXPECT_EQ(draws, "a9|a1b2|a1b2");
}

TEST_F(ReplayFileTest, MayBeMovedBesideItsScenario) {
  scratch.write("deep/down/suite/door.lua", "");
  const std::string platform = scratch.write("deep/down/suite/console.yaml", "");
  replay.scenario = scratch.path() / "gone/door.lua";
  replay.inputs[1].path = replay.settings.overrides.platform = scratch.write("gone/console.yaml", "");
  const Replay read = saved_and_read("deep/down/suite/a.yaml");
  EXPECT_THAT(read.scenario, testing::EndsWith("deep/down/suite/door.lua"));
  EXPECT_TRUE(std::filesystem::equivalent(read.settings.overrides.platform, platform));
}

TEST_F(ReplayFileTest, LineEndingsAreNoChangeOfAnInput) {
  const auto hash = [&](const char* content) {
    return hash_inputs({scratch.write("a.lua", content)}).at(0).hash;
  };
  EXPECT_EQ(hash("a\nb\n"), hash("a\r\nb\r\n"));
  EXPECT_NE(hash("a\nb\n"), hash("a\nc\n"));
}

TEST_F(ReplayFileTest, ADamagedFileIsRefusedWithItsLine) {
  const std::vector<std::array<std::string, 3>> cases{
      {"format: 1", "format: 2", "a.yaml:2"},
      {"door.lua", "gone.lua", "a.yaml:3: scenario: there is no file"},
      {"soft_lock", "soft_lokc", "did you mean 'soft_lock'"},
      {"choices: {}", "choices: {s: [{draws: 'n=x'}]}", "'n=x' is neither"},
      {"choices: {}", "choices: {s: [{draws: 0*99999999999}]}", "more than"},
      // Reading this anew for each of its times would take hours.
      {"choices: {}", "choices: {s: [{draws: '" + std::string(100'000, 'n') + "=1, 0*1', times: 10000001}]}",
       "more than"},
      {"choices: {}", "", "choices"},
  };
  for (const auto& [old, with, message] : cases) {
    std::string damaged = text();
    const std::string path =
        scratch.write("out/a.yaml", damaged.replace(damaged.find(old), old.size(), with));
    EXPECT_THAT([&] { read_replay(path); }, is_refused_with(message));
  }
  EXPECT_THAT([&] { read_replay(replay.settings.overrides.platform); }, is_refused_with("not a replay file"));
  EXPECT_FALSE(is_replay_file(replay.settings.overrides.platform));
  EXPECT_TRUE(is_replay_file(scratch.write("b.yaml", text())));
}

TEST_F(ReplayFileTest, NamesAreSafeAndDistinctWhateverTheSubject) {
  ReplayFolder folder(scratch.path());
  std::set<std::string> names;
  for (const std::string& subject :
       std::vector<std::string>{"../../x", "a b", "a/b", "", "\xff\n", std::string(999, 'x'), "Up", "up"}) {
    const std::filesystem::path path = folder.add(replay_stem("-a/door", {.subject = subject}), replay, {});
    EXPECT_EQ(path.parent_path(), scratch.path());
    EXPECT_THAT(path.filename().string(), testing::MatchesRegex("[a-z_][-A-Za-z0-9_.]{1,120}"));
    EXPECT_TRUE(names.insert(path.filename()).second);
  }
  EXPECT_EQ(replay_stem("door", {.kind = FindingKind::soft_lock, .subject = "lift"}), "door-soft_lock-lift");
  EXPECT_THAT(names, testing::Contains(testing::EndsWith("-up-2.yaml")));
}

}  // namespace
}  // namespace levelsim
