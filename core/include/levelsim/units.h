#pragma once

#include <chrono>
#include <compare>
#include <cstdint>

namespace levelsim {

using namespace std::chrono_literals;

using Duration = std::chrono::duration<std::int64_t, std::nano>;

// Clocks are only tags: the host says what time it is. Game time stands still during a pause.
struct RealClock {};
struct GameClock {};
using Time = std::chrono::time_point<RealClock, Duration>;
using GameTime = std::chrono::time_point<GameClock, Duration>;

inline constexpr Time never = Time::max();

struct Bytes {
  std::int64_t count = 0;

  constexpr auto operator<=>(const Bytes&) const = default;
  constexpr Bytes operator+(Bytes other) const { return {count + other.count}; }
  constexpr Bytes operator-(Bytes other) const { return {count - other.count}; }
  constexpr Bytes& operator+=(Bytes other) { return *this = *this + other; }
  constexpr Bytes& operator-=(Bytes other) { return *this = *this - other; }
};

constexpr Bytes operator""_MB(unsigned long long millions) {
  return {static_cast<std::int64_t>(millions) * 1'000'000};
}

}  // namespace levelsim
