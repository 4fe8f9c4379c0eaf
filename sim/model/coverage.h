#pragma once

#include <algorithm>
#include <vector>

#include "sim/model/events.h"

namespace levelsim {

// A stimulus is an action or a fault, and a circumstance is a phase or a scene state. Coverage is of their
// pairs, so each of the two has one numbering.
inline constexpr std::size_t stimulus_count = count_of<Action> + count_of<Fault>;
constexpr std::size_t stimulus_of(Action action) { return static_cast<std::size_t>(action); }
constexpr std::size_t stimulus_of(Fault fault) { return count_of<Action> + static_cast<std::size_t>(fault); }

inline constexpr std::size_t circumstance_count = count_of<Phase> + count_of<SceneState>;
constexpr std::size_t circumstance_of(Phase phase) { return static_cast<std::size_t>(phase); }
constexpr std::size_t circumstance_of(SceneState state) {
  return count_of<Phase> + static_cast<std::size_t>(state);
}

using Circumstances = std::uint32_t;  // a bit for each
static_assert(circumstance_count <= 32);
template <class Enum>
constexpr Circumstances circumstance_bit(Enum value) {
  return Circumstances{1} << circumstance_of(value);
}

// What a run can reach. Each is numbered as in the world, and gates as in the atlas.
enum class Landmark : std::uint8_t { scene, volume, gate, portal, level };
constexpr auto spellings(Landmark /*tag*/) { return spelt("scene", "volume", "gate", "portal", "level"); }

struct LandmarkSet {
  std::vector<std::uint64_t> words;

  bool has(Landmark kind, std::size_t index) const {
    const Bit bit(kind, index);
    return bit.word < words.size() && (words[bit.word] & bit.mask) != 0;
  }
  // Returns true if the place was not in the set.
  bool insert(Landmark kind, std::size_t index) {
    if (has(kind, index)) return false;
    set({kind, index});
    return true;
  }
  void add(const LandmarkSet& other);

 private:
  // The kinds are interleaved, so that a set needs no knowledge of the world's size.
  struct Bit {
    Bit(Landmark kind, std::size_t index) {
      const std::size_t position = index * count_of<Landmark> + static_cast<std::size_t>(kind);
      word = position / 64;
      mask = std::uint64_t{1} << (position % 64);
    }

    std::size_t word;
    std::uint64_t mask;
  };

  void set(Bit bit);
};

// The first time in a run that it showed some feature which a search may want to come back to.
struct FeatureHit {
  using Feature = std::uint16_t;  // a hash, the same in every run
  static constexpr std::size_t feature_count = 1U << 16U;

  Feature feature = 0;
  bool is_goal = false;     // a `sometimes` held
  std::int64_t events = 0;  // up to and including the one that showed it, without those of peers
};

struct RunCoverage {
  std::array<Circumstances, stimulus_count> met{};
  Circumstances arose = 0;  // whether or not anything met them
  LandmarkSet reached;
  bool followed_triggers = false;        // if not, nothing is known of volumes and gates
  std::vector<FeatureHit> feature_hits;  // in order
};

inline void LandmarkSet::set(Bit bit) {
  words.resize(std::max(words.size(), bit.word + 1));
  words[bit.word] |= bit.mask;
}

inline void LandmarkSet::add(const LandmarkSet& other) {
  words.resize(std::max(words.size(), other.words.size()));
  for (std::size_t i = 0; i < other.words.size(); ++i) words[i] |= other.words[i];
}

}  // namespace levelsim
