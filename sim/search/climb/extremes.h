#pragma once

#include "sim/model/verdict.h"
#include "sim/search/tape/tapes.h"

namespace levelsim {

// What a climb drives to its worst.
enum class Peak : std::uint8_t { frame, memory, lead };
constexpr auto spellings(Peak /*tag*/) { return spelt("frame", "memory", "lead"); }

// Higher is worse: nanoseconds, bytes, and nanoseconds of lateness. None if the run has no such figure.
std::optional<std::int64_t> height_of(Peak peak, const Verdict& verdict);

struct Summit {
  std::int64_t height = 0;
  std::uint64_t seed = 0;
  Tapes tapes;
};

// The worst of any number of runs. The order of adding changes nothing: ties go to the lower seed.
struct Extremes {
  std::map<Peak, Summit> summits;
  int players = 0;            // the most that were in the game at once
  bool holds_scenes = false;  // by sim:need

  void add(Extremes other);
};

}  // namespace levelsim
