#include "tests/sim/runtime/machine/files/booted_store.h"

#include <gtest/gtest.h>

namespace levelsim {

Outcome BootedStore::save(const std::string& value) {
  store_.save(RequestId(0), slot, {{"hall", "door", value}}, commands_);
  serve();
  return outcome_;
}

std::string BootedStore::restore(int back) {
  restored_.clear();
  store_.restore(RequestId(0), slot, back, commands_);
  serve();
  EXPECT_EQ(outcome_, restored_.empty() ? Outcome::failed : Outcome::started);
  return restored_;
}

std::vector<std::string> BootedStore::history() {
  std::vector<std::string> values;
  while (!restore(static_cast<int>(values.size())).empty()) values.push_back(restored_);
  return values;
}

void BootedStore::serve() {
  while (true) {
    std::optional<FileResult> result;
    for (const Command& command : commands_) {
      if (const auto* answer = std::get_if<cmd::Answer>(&command)) {
        outcome_ = answer->outcome;
        reason = answer->reason;
        continue;
      }
      ASSERT_FALSE(result) << "two file operations at once";
      const auto& op = std::get<cmd::FileOp>(command);
      result = fail && fail(op) ? FileResult{FileStatus::failed, {}} : files_.perform(op);
      if (stop_after && stop_after(op)) return;
    }
    commands_.clear();
    if (!result) return;
    store_.begin_tick();
    if (const auto restored = store_.on({result->status, result->data}, commands_))
      restored_ = restored->records.at(0).value;
  }
}

void save_several(BootedStore& boot, int count) {
  for (int number = 1; number <= count; ++number)
    ASSERT_EQ(boot.save("save " + std::to_string(number)), Outcome::done) << boot.reason;
}

}  // namespace levelsim
