#pragma once

#include <algorithm>
#include <cstdint>

namespace levelsim {

// What there is to switch on in a scene. Each count is at most `max_count`, so products cannot overflow.
struct Counts {
  static constexpr std::int64_t max_count = 1'000'000'000;

  std::int64_t objects = 0, scripts = 0, colliders = 0, bodies = 0;

  constexpr bool operator==(const Counts&) const = default;
  constexpr Counts operator+(const Counts& other) const {
    return {objects + other.objects, scripts + other.scripts, colliders + other.colliders,
            bodies + other.bodies};
  }
  constexpr Counts operator-(const Counts& other) const {
    return {objects - other.objects, scripts - other.scripts, colliders - other.colliders,
            bodies - other.bodies};
  }
  constexpr Counts operator*(std::int64_t times) const {
    return {objects * times, scripts * times, colliders * times, bodies * times};
  }
  constexpr bool empty() const { return (objects | scripts | colliders | bodies) == 0; }
  constexpr std::int64_t largest() const {
    return std::max(std::max(objects, scripts), std::max(colliders, bodies));
  }

  // An even share with `size` of the most numerous kind, since scripts and colliders sit on objects.
  constexpr Counts slice(std::int64_t size) const {
    const std::int64_t whole = largest();
    if (size >= whole) return *this;
    const auto share = [&](std::int64_t count) {
      return count == whole ? size : count == 0 ? 0 : count * size / whole;
    };
    return {share(objects), share(scripts), share(colliders), share(bodies)};
  }
};

}  // namespace levelsim
