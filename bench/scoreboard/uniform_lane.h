#pragma once

#include "sim/search/lane.h"

namespace levelsim::scoreboard {

// The baseline: even odds for every answer that is possible at all. Only a roamer's "go on" keeps its own,
// or half of all roams would end at each step.
class UniformChoices final : public ChoiceSource {
 public:
  explicit UniformChoices(std::uint64_t seed) : random_(seed) {}

  StreamId stream(std::string_view name) override { return random_.stream(name); }

  std::uint64_t answer(const Question& question) override {
    if (question.label == "go on") return random_.answer(question);
    weights_.clear();
    for (const std::uint64_t weight : question.weights) weights_.push_back(weight == 0 ? 0 : 1);
    return random_.answer({question.stream, question.label, question.count, weights_});
  }

 private:
  RandomChoices random_;
  std::vector<std::uint64_t> weights_;
};

class UniformLane final : public Lane {
 public:
  std::unique_ptr<ChoiceSource> choices(std::uint64_t seed) override {
    return std::make_unique<UniformChoices>(seed);
  }
};

}  // namespace levelsim::scoreboard
