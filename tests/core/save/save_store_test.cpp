// The store's side of the port. Its recipe is tested over file systems, in tests/sim/runtime/machine/files.

#include "save/save_store.h"

#include <gmock/gmock.h>

#include <array>

namespace levelsim::core {
namespace {

using testing::ElementsAre;

std::vector<std::string> save_commands_as_text(const Commands& commands) {
  constexpr std::array verbs{"read ", "write ", "flush ", "rename ", "remove "};
  constexpr std::array outcomes{" queued", " started", " done", " refused", " interrupted", " failed"};
  std::vector<std::string> lines;
  for (const Command& command : commands) {
    if (const auto* op = std::get_if<cmd::FileOp>(&command)) {
      lines.emplace_back(verbs.at(static_cast<std::size_t>(op->verb))).append(op->path);
      if (!op->target.empty()) lines.back().append(" ").append(op->target);
    } else {
      const auto& answer = std::get<cmd::Answer>(command);
      lines.push_back(std::to_string(answer.request.index()) +
                      outcomes.at(static_cast<std::size_t>(answer.outcome)));
    }
  }
  return lines;
}

TEST(SaveStore, ReadsTheSlotAndThenFollowsTheRecipe) {
  SaveStore store({1}, {});
  Commands commands;
  store.save(RequestId(0), "a", {{"hall", "door", "open"}}, commands);
  store.on({FileStatus::ok, encode_save({5, 2, {}})}, commands);
  for (int read = 0; read < 4; ++read) store.on({FileStatus::missing, {}}, commands);
  for (int change = 0; change < 7; ++change) store.on({FileStatus::ok, {}}, commands);

  // No tick has begun since, so the text of all of them still stands.
  ASSERT_THAT(save_commands_as_text(commands),
              ElementsAre("0 started", "read slot-a.save", "read slot-a.old", "read slot-a.tmp",
                          "read slot-a.1.bak", "read slot-a.2.bak", "write slot-a.tmp", "flush slot-a.tmp",
                          "write slot-a.1.bak", "flush slot-a.1.bak", "rename slot-a.save slot-a.old",
                          "rename slot-a.tmp slot-a.save", "remove slot-a.old", "0 done"));
  EXPECT_EQ(std::get<cmd::FileOp>(commands[6]).data, encode_save({6, 2, {{"hall", "door", "open"}}}));
  EXPECT_EQ(std::get<cmd::FileOp>(commands[8]).data, encode_save({5, 2, {}}));
}

TEST(SaveStore, QueuesInOrderAndLeavesASuccessfulRestoreToTheCaller) {
  SaveStore store({}, {});
  Commands commands;
  store.restore(RequestId(0), "a", 0, commands);
  store.save(RequestId(1), "b", {}, commands);
  store.restore(RequestId(2), "c", 0, commands);
  EXPECT_THAT(save_commands_as_text(commands),
              ElementsAre("0 started", "read slot-a.save", "1 queued", "2 queued"));

  commands.clear();
  store.begin_tick();
  const std::vector<Record> records{{"hall", "door", "open"}};
  const std::optional<Restored> restored = store.on({FileStatus::ok, encode_save({1, 4, records})}, commands);
  ASSERT_TRUE(restored);
  EXPECT_EQ(restored->request, RequestId(0));
  EXPECT_EQ(restored->records, records);

  EXPECT_FALSE(store.on({FileStatus::failed, {}}, commands));
  ASSERT_THAT(save_commands_as_text(commands),
              ElementsAre("1 started", "read slot-b.save", "1 failed", "2 started", "read slot-c.save"));
  EXPECT_EQ(std::get<cmd::Answer>(commands[2]).reason,
            "could not read slot-b.save: the file system reported an error");
}

TEST(SaveStore, IgnoresAnEndThatItDidNotAskFor) {
  SaveStore store({}, {});
  Commands commands;
  EXPECT_FALSE(store.on({FileStatus::ok, {}}, commands));
  EXPECT_TRUE(commands.empty());
}

}  // namespace
}  // namespace levelsim::core
