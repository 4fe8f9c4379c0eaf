#pragma once

#include <cstdint>

namespace levelsim {

// Adds a word to the hash of a sequence. The hash of a set is the sum of its members' `hash_with(0, member)`.
constexpr std::uint64_t hash_with(std::uint64_t hash, std::uint64_t word) {
  const auto scramble = [](std::uint64_t bits) {
    bits = (bits ^ (bits >> 32U)) * 0xd6e8feb86659fd93U;
    return bits ^ (bits >> 32U);
  };
  return scramble(scramble(scramble(hash + 0x9e3779b97f4a7c15U) ^ word));
}

}  // namespace levelsim
