#pragma once

#include <string>

#include "sim/model/choices.h"

namespace levelsim {

// SplitMix64. Our own generator and ranges, because the standard distributions differ between libraries.
class Generator {
 public:
  explicit Generator(std::uint64_t seed = 0) : state_(seed) {}

  std::uint64_t next();
  std::uint64_t below(std::uint64_t count);
  // Draws an answer at the question's own odds.
  std::uint64_t answer(const Question& question);

 private:
  std::uint64_t state_;
};

// A choice source that answers at random. Each stream's numbers follow from the seed and its name alone.
class RandomChoices final : public ChoiceSource {
 public:
  explicit RandomChoices(std::uint64_t seed) : seed_(seed) {}

  StreamId stream(std::string_view name) override;
  std::uint64_t answer(const Question& question) override;

 private:
  struct Stream {
    std::string name;
    Generator generator;
  };

  std::uint64_t seed_;
  Table<StreamId, Stream> streams_;
};

}  // namespace levelsim
