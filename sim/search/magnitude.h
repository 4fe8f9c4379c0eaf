#pragma once

#include <algorithm>
#include <bit>

#include "sim/model/random_choices.h"

namespace levelsim {

// A number up to `most`, of which each order of magnitude is as likely as another.
inline std::uint64_t any_magnitude(std::uint64_t most, Generator& generator) {
  const std::uint64_t bits = generator.below(static_cast<std::uint64_t>(std::bit_width(most)));
  return generator.below(std::min(std::uint64_t{2} << bits, most + 1));
}

}  // namespace levelsim
