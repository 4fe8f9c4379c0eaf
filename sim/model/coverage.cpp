#include "sim/model/coverage.h"

#include <algorithm>

namespace levelsim {
namespace {

// The kinds are interleaved, so that a set needs no knowledge of the world's size.
struct LandmarkBit {
  LandmarkBit(Landmark kind, std::size_t index) {
    const std::size_t position = index * count_of<Landmark> + static_cast<std::size_t>(kind);
    word = position / 64;
    mask = std::uint64_t{1} << (position % 64);
  }

  std::size_t word;
  std::uint64_t mask;
};

}  // namespace

bool LandmarkSet::has(Landmark kind, std::size_t index) const {
  const LandmarkBit bit(kind, index);
  return bit.word < words.size() && (words[bit.word] & bit.mask) != 0;
}

bool LandmarkSet::insert(Landmark kind, std::size_t index) {
  if (has(kind, index)) return false;
  const LandmarkBit bit(kind, index);
  words.resize(std::max(words.size(), bit.word + 1));
  words[bit.word] |= bit.mask;
  return true;
}

void LandmarkSet::add(const LandmarkSet& other) {
  words.resize(std::max(words.size(), other.words.size()));
  for (std::size_t i = 0; i < other.words.size(); ++i) words[i] |= other.words[i];
}

}  // namespace levelsim
