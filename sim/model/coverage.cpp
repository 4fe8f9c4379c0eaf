#include "sim/model/coverage.h"

#include <algorithm>

namespace levelsim {

void LandmarkSet::set(Bit bit) {
  words.resize(std::max(words.size(), bit.word + 1));
  words[bit.word] |= bit.mask;
}

void LandmarkSet::add(const LandmarkSet& other) {
  words.resize(std::max(words.size(), other.words.size()));
  for (std::size_t i = 0; i < other.words.size(); ++i) words[i] |= other.words[i];
}

}  // namespace levelsim
