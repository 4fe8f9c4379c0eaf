#pragma once

#include <vector>

#include "sim/model/choices.h"

namespace levelsim {

// Gives every combination of answers in turn: `do { ... } while (choices.next());`.
class EveryChoice final : public ChoiceSource {
 public:
  // With `sample_offsets`, a question with many answers gets only its first, middle and last.
  explicit EveryChoice(bool sample_offsets = false) : sample_offsets_(sample_offsets) {}

  StreamId stream(std::string_view /*name*/) override { return StreamId(0); }
  std::uint64_t answer(const Question& question) override {
    const bool sampled = sample_offsets_ && question.count > 4;
    if (asked_ == path_.size()) path_.push_back({0, sampled ? 3 : question.count});
    const std::uint64_t taken = path_[asked_++].taken;
    return sampled ? taken * (question.count - 1) / 2 : taken;
  }
  bool either() { return below(StreamId(0), "either", 2) == 1; }

  bool next() {
    asked_ = 0;
    while (!path_.empty() && ++path_.back().taken == path_.back().count) path_.pop_back();
    return !path_.empty();
  }

 private:
  struct Fork {
    std::uint64_t taken, count;
  };

  bool sample_offsets_;
  std::vector<Fork> path_;
  std::size_t asked_ = 0;
};

}  // namespace levelsim
