#include "files/sitting.h"

#include <gtest/gtest.h>

namespace levelsim {

Outcome Sitting::save(const std::string& value) {
  store_.save(RequestId(0), slot, {{"hall", "door", value}}, commands_);
  serve();
  return outcome_;
}

std::string Sitting::restore(int back) {
  restored_.clear();
  store_.restore(RequestId(0), slot, back, commands_);
  serve();
  EXPECT_EQ(outcome_, restored_.empty() ? Outcome::failed : Outcome::started);
  return restored_;
}

std::vector<std::string> Sitting::history() {
  std::vector<std::string> values;
  while (!restore(static_cast<int>(values.size())).empty()) values.push_back(restored_);
  return values;
}

void Sitting::serve() {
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

void save_several(Sitting& sitting, int count) {
  for (int number = 1; number <= count; ++number)
    ASSERT_EQ(sitting.save("save " + std::to_string(number)), Outcome::done) << sitting.reason;
}

}  // namespace levelsim
