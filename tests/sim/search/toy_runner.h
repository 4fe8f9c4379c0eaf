#pragma once

#include "sim/search/runner.h"

namespace levelsim {

// A run that is only a function of its choices, with no simulator behind it.
class ToyRunner final : public Runner {
 public:
  using Game = std::function<void(ChoiceSource&, RunOutcome&)>;

  explicit ToyRunner(Game game) : game_(std::move(game)) {}
  const World& world() const override { return world_; }

 private:
  RunOutcome play_and_judge(ChoiceSource& choices, const RunExtras& /*extras*/) const override {
    RunOutcome outcome;
    game_(choices, outcome);
    return outcome;
  }

  Game game_;
  World world_;
};

inline void add_finding(RunOutcome& outcome, const std::string& subject,
                        FindingKind kind = FindingKind::assertion) {
  outcome.run_result.findings.push_back({.kind = kind, .subject = subject});
}

inline std::vector<std::uint64_t> values_of(const Tapes& tapes, std::string_view stream) {
  std::vector<std::uint64_t> values;
  if (const Tape* tape = tapes.find(stream)) {
    for (const Draw& draw : tape->draws) values.push_back(draw.value);
  }
  return values;
}

}  // namespace levelsim
