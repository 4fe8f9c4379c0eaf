#include "sim/result_file/members.h"

#include <charconv>

namespace levelsim::result_file {

Members::Members(const Node& object) : object_(object) {
  if (!object.is_map()) object.fail("expected an object");
}

const Node* Members::find(std::string_view key) const {
  const Node* node = object_.find(key);
  return node != nullptr && !node->is_null() ? node : nullptr;
}

const Node& Members::require(std::string_view key) const {
  const Node* node = find(key);
  if (node == nullptr) object_.fail("the key '" + std::string(key) + "' is missing");
  return *node;
}

std::span<const Node> Members::items(std::string_view key) const {
  const Node* node = find(key);
  if (node != nullptr && !node->is_list()) node->fail("expected a list");
  return node != nullptr ? node->children : std::span<const Node>();
}

std::span<const Node> Members::entries(std::string_view key) const {
  const Node* node = find(key);
  return node != nullptr ? as_entries(*node) : std::span<const Node>();
}

std::string Members::text(std::string_view key) const { return optional(key, as_text).value_or(""); }

std::vector<std::string> Members::texts(std::string_view key) const { return list(key, as_text); }

bool Members::flag(std::string_view key) const { return optional(key, as_flag).value_or(false); }

std::int64_t Members::count(std::string_view key, std::int64_t most) const {
  const Node* node = find(key);
  return node != nullptr ? as_count(*node, 0, most) : 0;
}

std::uint64_t Members::unsigned_number(std::string_view key) const {
  const Node* node = find(key);
  return node != nullptr ? as_unsigned(*node, 10) : 0;
}

Duration Members::microseconds(std::string_view key) const {
  return optional(key, as_microseconds).value_or(Duration{});
}

Duration as_microseconds(const Node& node) {
  const std::string& text = as_text(node);
  const bool is_negative = text.starts_with('-');
  const Duration size = parse_microseconds(text.substr(is_negative ? 1 : 0), node.where(), node.key);
  return is_negative ? -size : size;
}

Duration as_cost(const Node& node, Duration most) {
  const Duration cost = as_microseconds(node);
  if (cost < 0s || cost > most) node.fail("this time is out of range");
  return cost;
}

Bytes as_size(const Node& node) { return {as_count(node, 0, INT64_MAX)}; }

std::int64_t as_sum(const Node& node) { return as_count(node, 0, max_sum); }

std::uint64_t as_unsigned(const Node& node, int base) {
  const std::string& text = as_text(node);
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  if (error != std::errc() || end != text.data() + text.size())
    node.fail("expected a whole number of 64 bits");
  return number;
}

}  // namespace levelsim::result_file
