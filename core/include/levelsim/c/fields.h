#pragma once

// Tools for code that walks the field lists of levelsim/port.h, to convert or to describe the port.

#include <array>
#include <concepts>

#include "levelsim/c/port.h"
#include "levelsim/port.h"

namespace levelsim::c {

// `Value` is a `Kind`, const or not.
template <class Value, class Kind>
concept Is = std::same_as<std::remove_const_t<Value>, Kind>;

// A field that is no real number, text or struct is converted through one whole number.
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
  } else if constexpr (Is<Value, Holder>) {  // a holder's kind is a field of its own
    return value.index;
  } else if constexpr (Is<Value, std::optional<Duration>> || Is<Value, std::optional<Bytes>>) {
    return value ? encode(*value) : LEVELSIM_UNSET;
  } else if constexpr (requires { value.index(); }) {  // an id, or a variant's alternative
    return static_cast<std::int64_t>(value.index());
  } else if constexpr (requires { value.has_value(); }) {  // an optional's content is a field of its own
    return value.has_value() ? 1 : 0;
  } else {
    return static_cast<std::int64_t>(value);
  }
}

// Makes the variant hold a default value of its alternative number `index`.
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
  } else if constexpr (Is<Value, Holder>) {
    value.index = static_cast<std::uint32_t>(number);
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

// The `about` of each kind of Input or Command, in order.
template <class Variant>
inline constexpr auto kinds_of = []<class... Kinds>(const std::variant<Kinds...>* /*tag*/) {
  return std::array{Kinds::about...};
}(static_cast<const Variant*>(nullptr));

template <class... Kinds>
constexpr const port::Kind& kind_of(const std::variant<Kinds...>& value) {
  return kinds_of<std::variant<Kinds...>>[value.index()];
}

// The C struct that stands for a C++ type. Only for use in decltype.
levelsim_input c_struct_for(const Input&);
levelsim_command c_struct_for(const Command&);
levelsim_tick c_struct_for(const Tick&);
levelsim_state_entry c_struct_for(const StateEntry&);
template <class Value>
using CStruct = decltype(c_struct_for(std::declval<Value>()));

// Calls `field(name, member, member of flat)`, with a rule after those if the field has one, for each field
// of an Input, a Command, a Tick or a StateEntry.
template <class Value>
void each_c_field(Value& value, auto& flat, auto&& field) {
  if constexpr (requires { value.index(); }) {
    std::visit([&](auto& which) { which.fields(which, flat, field); }, value);
  } else {
    Value::fields(value, flat, field);
  }
}

// Calls `field(name, member, rule)` for each field, for visitors that have no use for the C struct.
template <class Value>
void each_field(Value& value, auto&& field) {
  static constexpr CStruct<Value> unused{};
  each_c_field(value, unused,
               [&](const char* name, auto& member, const auto& /*flat*/, const port::Rule& rule = {}) {
                 field(name, member, rule);
               });
}

}  // namespace levelsim::c
