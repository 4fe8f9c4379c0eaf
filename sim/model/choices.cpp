#include "sim/model/choices.h"

#include <algorithm>
#include <array>
#include <cassert>

namespace levelsim {

std::uint64_t ChoiceSource::below(StreamId stream, std::string_view label, std::uint64_t count) {
  assert(count > 0);
  return count == 1 ? 0 : answer({stream, label, count, {}});
}

std::int64_t ChoiceSource::between(StreamId stream, std::string_view label, std::int64_t low,
                                   std::int64_t high) {
  assert(low <= high);
  const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
  // The whole 64-bit range has one value more than a count can say.
  const std::uint64_t offset = below(stream, label, span == UINT64_MAX ? span : span + 1);
  return static_cast<std::int64_t>(static_cast<std::uint64_t>(low) + offset);
}

bool ChoiceSource::chance(StreamId stream, std::string_view label, Chance chance) {
  assert(chance.per_billion <= Chance::certain);
  const std::array<std::uint64_t, 2> weights{Chance::certain - chance.per_billion, chance.per_billion};
  return weighted(stream, label, weights) == 1;
}

std::size_t ChoiceSource::weighted(StreamId stream, std::string_view label,
                                   std::span<const std::uint64_t> weights) {
  const auto possible = [](std::uint64_t weight) { return weight != 0; };
  const auto first = std::ranges::find_if(weights, possible);
  assert(first != weights.end());
  if (std::none_of(first + 1, weights.end(), possible))
    return static_cast<std::size_t>(first - weights.begin());
  return answer({stream, label, weights.size(), weights});
}

}  // namespace levelsim
