#pragma once

// Each struct's fields are listed once, in a `map` function, and a mapper gives the list its direction: to C,
// from C, to bytes or from bytes. This file has the values that such lists are made of.

#include "levelsim/c/convert.h"

namespace levelsim::c {

// A Kind or a const one.
template <class Value, class Kind>
concept Is = std::same_as<std::remove_const_t<Value>, Kind>;

struct Range {
  std::int64_t low, high;
  bool or_none = false;  // `none` is allowed too
  std::int64_t none = LEVELSIM_UNSET;

  constexpr Range or_unset() const { return {low, high, true}; }
  constexpr Range or_no_id() const { return {low, high, true, LEVELSIM_NONE}; }
};

constexpr Range below(std::size_t count) { return {0, static_cast<std::int64_t>(count) - 1}; }
template <class Enum>
constexpr Range up_to(Enum last) {
  return {0, static_cast<std::int64_t>(last)};
}

// The limits keep every sum that the manager makes within 64 bits.
inline constexpr Range a_flag{0, 1}, a_count{0, Counts::max_count}, a_size{0, 1'000'000'000'000},
    a_duration{0, Duration(24h * 3650).count()}, a_period{1, a_duration.high},
    a_time{0, 10 * a_duration.high}, a_length{0, 4'000'000}, any_id{0, LEVELSIM_NONE - 1},
    any_bits{INT64_MIN, INT64_MAX};
inline constexpr double farthest = 1e15;

// Whatever is not a real number or text crosses as one whole number.
template <class Value>
constexpr std::int64_t encode(const Value& value) {
  if constexpr (requires { value.time_since_epoch(); }) {
    return value.time_since_epoch().count();
  } else if constexpr (Is<Value, Duration>) {
    return value.count();
  } else if constexpr (Is<Value, Bytes>) {
    return value.count;
  } else if constexpr (Is<Value, Tags>) {
    return static_cast<std::int64_t>(value.bits);
  } else if constexpr (Is<Value, std::optional<Duration>> || Is<Value, std::optional<Bytes>>) {
    return value ? encode(*value) : LEVELSIM_UNSET;
  } else if constexpr (requires { value.index(); }) {  // an id, or a variant's alternative
    return static_cast<std::int64_t>(value.index());
  } else if constexpr (requires { value.has_value(); }) {  // what it holds is a field of its own
    return value.has_value() ? 1 : 0;
  } else {
    return static_cast<std::int64_t>(value);
  }
}

template <class... Kinds>
void choose(std::variant<Kinds...>& value, std::int64_t index) {
  ((index-- == 0 ? void(value.template emplace<Kinds>()) : void()), ...);
}

template <class Value>
constexpr void decode(std::int64_t number, Value& value) {
  if constexpr (requires { value.time_since_epoch(); }) {
    value = Value(Duration(number));
  } else if constexpr (Is<Value, Tags>) {
    value.bits = static_cast<std::uint64_t>(number);
  } else if constexpr (Is<Value, std::optional<Duration>> || Is<Value, std::optional<Bytes>>) {
    value.reset();
    if (number != LEVELSIM_UNSET) decode(number, value.emplace());
  } else if constexpr (requires { value.valueless_by_exception(); }) {
    choose(value, number);
  } else if constexpr (requires { value.has_value(); }) {
    value.reset();
    if (number != 0) value.emplace();
  } else if constexpr (Is<Value, Bytes>) {
    value.count = number;
  } else {
    value = Value(number);
  }
}

void map(auto& m, Is<Point> auto& point, auto& flat) {
  m.real("x", point.x, flat.x, -farthest, farthest);
  m.real("y", point.y, flat.y, -farthest, farthest);
  m.real("z", point.z, flat.z, -farthest, farthest);
}

void map(auto& m, Is<Counts> auto& counts, auto& flat) {
  m.whole("objects", counts.objects, flat.objects, a_count);
  m.whole("scripts", counts.scripts, flat.scripts, a_count);
  m.whole("colliders", counts.colliders, flat.colliders, a_count);
  m.whole("bodies", counts.bodies, flat.bodies, a_count);
}

// What every mapper has. Being in this namespace, a mapper also makes each `map` visible to the others.
class Mapper {
 public:
  explicit Mapper(const World* world) : world_(world) {}

  // What ids are checked against. While a world is being read, only the sizes of its tables are of use.
  const World& world() const { return *world_; }

 private:
  const World* world_;
};

}  // namespace levelsim::c
