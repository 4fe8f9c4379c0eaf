#include <gtest/gtest.h>

#include <set>

#include "tests/sim/runtime/machine/files/booted_store.h"
#include "tests/sim/runtime/machine/files/every_choice.h"

namespace levelsim {
namespace {

struct SaveCuts {
  int keep, earlier_saves, cuts;
  Guards guards;
};

// How many restores after a cut gave what.
struct SaveCutTally {
  int old_save = 0, new_save = 0;
  int lost = 0;     // neither, or the old save though the new one was answered done
  int garbled = 0;  // of those, a value that nobody saved
  int wrong_history = 0;
};

// Cuts the power after each step of a save and after its answer, with every choice of damage.
SaveCutTally cut_saves_everywhere(const SaveCuts& plan) {
  SaveCutTally tally;
  EveryChoice choices(plan.cuts > 1);
  do {
    const auto files = make_simulated_file_system(choices);
    BootedStore reader(*files, plan.keep, plan.guards);
    save_several(reader, plan.earlier_saves);
    std::vector<std::string> expected;  // newest first
    for (int number = 1; number <= plan.earlier_saves; ++number)
      expected.insert(expected.begin(), "save " + std::to_string(number));

    for (int cut = 1; cut <= plan.cuts; ++cut) {
      BootedStore boot(*files, plan.keep, plan.guards);
      // A cut after one read is the same as after any other.
      boot.stop_after = [&](const cmd::FileOp& op) {
        return (plan.cuts == 1 || op.verb != FileVerb::read) && choices.either();
      };
      const std::string value = "cut " + std::to_string(cut);
      const bool done = boot.save(value) == Outcome::done;
      // An earlier boot may also just have crashed, and left its unflushed writes to the next cut.
      if (cut == plan.cuts || choices.either()) files->cut_power();

      const std::string restored = reader.restore();
      if (restored == value) {
        ++tally.new_save;
        expected.insert(expected.begin(), value);
      } else if (!done && restored == (expected.empty() ? "" : expected.front())) {
        ++tally.old_save;
      } else {
        ++tally.lost;
        if (restored.find('\0') != std::string::npos) ++tally.garbled;
      }
    }
    expected.resize(std::min(expected.size(), static_cast<std::size_t>(plan.keep) + 1));
    if (reader.history() != expected) ++tally.wrong_history;
  } while (choices.next());
  return tally;
}

class SavesUnderCuts : public testing::TestWithParam<std::tuple<int, int, int>> {};

TEST_P(SavesUnderCuts, LoseNothing) {
  const auto [keep, earlier_saves, cuts] = GetParam();
  const SaveCutTally tally = cut_saves_everywhere({keep, earlier_saves, cuts, {}});
  EXPECT_EQ(tally.lost, 0);
  EXPECT_EQ(tally.wrong_history, 0);
  EXPECT_GT(tally.old_save, 0);
  EXPECT_GT(tally.new_save, 0);
}

INSTANTIATE_TEST_SUITE_P(Files, SavesUnderCuts,
                         testing::Combine(testing::Values(0, 2), testing::Values(0, 1, 3),
                                          testing::Values(1, 2)));

TEST(SaveGuards, WithoutTheFlushACutLosesASaveThatWasAnsweredDone) {
  EveryChoice choices(true);
  std::set<std::string> restored;
  do {
    const auto files = make_simulated_file_system(choices);
    BootedStore(*files).save("old");
    BootedStore boot(*files, 2, {.save_flush = false});
    ASSERT_EQ(boot.save("new"), Outcome::done);
    files->cut_power();
    restored.insert(boot.restore());
  } while (choices.next());
  EXPECT_EQ(restored, (std::set<std::string>{"new", "old", ""}));
}

TEST(SaveGuards, WithoutTheChecksumAsWellACutGarblesValues) {
  EXPECT_EQ(cut_saves_everywhere({0, 0, 1, {.save_flush = false}}).garbled, 0);
  EXPECT_GT(cut_saves_everywhere({0, 0, 1, {.save_checksum = false, .save_flush = false}}).garbled, 0);
}

}  // namespace
}  // namespace levelsim
