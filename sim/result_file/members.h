#pragma once

// Typed values from the nodes of a results file. Everything here throws InputError.

#include "sim/input/fields.h"
#include "sim/model/enum_names.h"

namespace levelsim::result_file {

// Small enough that the sum over all shards, and a percentile of that, cannot overflow.
inline constexpr std::int64_t max_total = 1'000'000'000'000'000;
// The same for what is only summed.
inline constexpr std::int64_t max_sum = INT64_MAX / 64;

// An object's members. Unknown ones are passed over, because a later version may add some.
class Members {
 public:
  explicit Members(const Node& object);

  // Null if it is absent or null.
  const Node* find(std::string_view key) const;
  const Node& require(std::string_view key) const;

  // These take the member for empty, false or zero if it is absent or null.
  std::span<const Node> items(std::string_view key) const;
  std::span<const Node> entries(std::string_view key) const;
  std::string text(std::string_view key) const;
  std::vector<std::string> texts(std::string_view key) const;
  bool flag(std::string_view key) const;
  std::int64_t count(std::string_view key, std::int64_t most = max_sum) const;
  std::uint64_t unsigned_number(std::string_view key) const;
  Duration microseconds(std::string_view key) const;
  Time moment(std::string_view key) const { return Time() + microseconds(key); }

  template <class Convert>
  auto optional(std::string_view key, Convert convert) const {
    const Node* node = find(key);
    return node != nullptr ? std::optional(convert(*node)) : std::nullopt;
  }
  template <class Convert>
  auto list(std::string_view key, Convert convert) const {
    std::vector<std::decay_t<decltype(convert(object_))>> values;
    for (const Node& item : items(key)) values.push_back(convert(item));
    return values;
  }

 private:
  const Node& object_;
};

// It may have a fraction, and be negative.
Duration as_microseconds(const Node& node);
// Microseconds that are not negative.
Duration as_cost(const Node& node, Duration most = Duration::max());
Bytes as_size(const Node& node);
std::int64_t as_sum(const Node& node);
std::uint64_t as_unsigned(const Node& node, int base);

template <class Enum>
Enum as_named(const Node& node) {
  return static_cast<Enum>(as_choice(node, names_of<Enum>));
}

template <class Enum>
Enum key_as_named(const Node& entry) {
  const std::optional<Enum> value = enum_named<Enum>(entry.key);
  if (!value) entry.fail("this levelsim does not know this name");
  return *value;
}

}  // namespace levelsim::result_file
