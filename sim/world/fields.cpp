#include "sim/world/fields.h"

#include <fmt/format.h>

#include <algorithm>

#include <filesystem>
#include "sim/base/text.h"
#include "sim/base/text_file.h"

namespace levelsim {
namespace {

[[noreturn]] void fail_kind(const Node& node, std::string_view wanted) {
  const std::string found = node.is_null()   ? "no value"
                            : node.is_list() ? "a list"
                            : node.is_map()  ? "a map"
                                             : fmt::format("'{:.60}'", node.text);
  node.fail(fmt::format("expected {}, but found {}", wanted, found));
}

const std::string& checked_name(const std::string& name, const Node& node) {
  if (name.empty()) throw InputError(node.where(), "a name cannot be empty");
  for (std::string_view rest = name; !rest.empty(); rest.remove_prefix(1)) {
    if (control_length(rest) != 0) throw InputError(node.where(), "a name cannot hold a control character");
  }
  return name;
}

}  // namespace

const std::string& as_text(const Node& node) {
  if (!node.is_scalar()) fail_kind(node, "a single value");
  return node.text;
}

const std::string& as_name(const Node& node) { return checked_name(as_text(node), node); }

const std::string& key_as_name(const Node& entry) {
  if (find_invalid_utf8(entry.key) != std::string::npos)
    throw InputError(entry.where(), "a name must be text");
  return checked_name(entry.key, entry);
}

bool as_flag(const Node& node) {
  constexpr auto words = std::to_array<std::string_view>({"false", "true", "off", "on", "no", "yes"});
  return as_choice(node, words) % 2 == 1;
}

std::int64_t as_count(const Node& node, std::int64_t low, std::int64_t high) {
  return parse_count(as_text(node), low, high, node.where(), node.key);
}

double as_number(const Node& node, double low, double high) {
  return parse_number(as_text(node), low, high, node.where(), node.key);
}

Duration as_duration(const Node& node, Duration low, Duration high) {
  const Duration duration = parse_duration(as_text(node), node.where(), node.key);
  if (duration < low) node.fail(fmt::format("'{}' is less than {}", node.text, to_text(low)));
  if (duration > high) node.fail(fmt::format("'{}' is more than {}", node.text, to_text(high)));
  return duration;
}

Bytes as_bytes(const Node& node) { return parse_bytes(as_text(node), node.where(), node.key); }

Bytes as_bandwidth(const Node& node) { return parse_bandwidth(as_text(node), node.where(), node.key); }

Chance parse_chance(std::string_view text, const Location& where, std::string_view key) {
  return {static_cast<std::uint64_t>(parse_billionths(text, where, key))};
}

Chance as_chance(const Node& node) { return parse_chance(as_text(node), node.where(), node.key); }

std::size_t as_choice(const Node& node, std::span<const std::string_view> words) {
  const std::string& text = as_text(node);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (equal_ignoring_case(text, words[i])) return i;
  }
  node.fail(fmt::format("unknown value '{}'{}", text, suggestion(text, words)));
}

std::span<const Node> as_items(const Node& node) {
  if (node.is_map()) fail_kind(node, "a list");
  return node.is_scalar() ? std::span(&node, 1) : std::span(node.children);
}

std::span<const Node> as_entries(const Node& node) {
  if (!node.is_map() && !node.is_null()) fail_kind(node, "a map of `key: value` pairs");
  return node.children;
}

std::string as_path(const Node& node) {
  std::string path = as_name(node);
  if (!node.origin->is_file) return path;
  std::ranges::replace(path, '\\', '/');
  const std::string& file = node.origin->name;
  return path.starts_with('/') ? path : file.substr(0, file.rfind('/') + 1) + path;
}

bool is_word(const Node& node, std::string_view word) {
  return node.is_scalar() && equal_ignoring_case(node.text, word);
}

void check_format(const Node& root, int newest, std::string_view kind) {
  const Node* format = root.find("format");
  if (format == nullptr) {
    const std::string_view problem = root.is_null() ? "the file is empty" : "the key 'format' is missing";
    root.fail(fmt::format("{}; {} starts with `format: {}`", problem, kind, newest));
  }
  if (as_count(*format, 1, INT32_MAX) > newest) {
    format->fail(fmt::format("{} is newer than this levelsim, which reads format {}", format->text, newest));
  }
}

const Node* prevailing(std::span<const Node* const> rivals) {
  const Node* best = nullptr;
  for (const Node* node : rivals) {
    if (node != nullptr && (best == nullptr || node->origin->layer > best->origin->layer)) best = node;
  }
  for (const Node* node : rivals) {
    if (node == nullptr || node == best || node->origin->layer < best->origin->layer) continue;
    node->fail(node->key == best->key
                   ? "this is given in two places; keep one"
                   : fmt::format("this cannot be used together with '{}'; keep one", best->key));
  }
  return best;
}

Fields::Fields(const Node& map, std::span<const std::string_view> known) : map_(map) {
  for (const Node& entry : as_entries(map)) {
    if (std::ranges::find(known, entry.key) != known.end()) continue;
    const bool lacks_space = entry.key.find(':') != std::string::npos;
    const std::string within = map.key.empty() ? "" : fmt::format(" in '{}'", map.key);
    throw InputError(entry.where(), fmt::format("unknown key '{}'{}{}", entry.key, within,
                                                lacks_space ? "; put a plain space after the colon"
                                                            : suggestion(entry.key, known)));
  }
}

const Node& Fields::require(std::string_view key) const {
  const Node* node = find(key);
  if (node == nullptr) map_.fail(fmt::format("the key '{}' is missing", key));
  return *node;
}

const Node& Fields::require_one_of(std::initializer_list<std::string_view> keys) const {
  std::vector<const Node*> rivals;
  rivals.reserve(keys.size());
  for (const std::string_view key : keys) rivals.push_back(find(key));
  const Node* node = prevailing(rivals);
  if (node == nullptr) map_.fail(fmt::format("one of these keys is needed: {}", fmt::join(keys, ", ")));
  return *node;
}

std::span<const Node> Fields::items(std::string_view key) const {
  const Node* node = find(key);
  return node != nullptr ? as_items(*node) : std::span<const Node>();
}

std::span<const Node> Fields::entries(std::string_view key) const {
  const Node* node = find(key);
  return node != nullptr ? as_entries(*node) : std::span<const Node>();
}

Node FileChain::follow(const Node& reference) {
  constexpr std::size_t longest_chain = 64;
  const std::string path = as_path(reference);
  if (!is_existing_path(path)) reference.fail("there is no file '" + path + "'");
  std::string circle;
  for (const std::string& earlier : paths_) {
    std::error_code ignored;
    if (!circle.empty() || std::filesystem::equivalent(earlier, path, ignored)) circle += earlier + " -> ";
  }
  if (!circle.empty()) reference.fail("these files are based on each other in a circle: " + circle + path);
  if (paths_.size() == longest_chain) reference.fail("too many files are based on one another");
  paths_.push_back(path);
  sources_.push_back(path);
  return read_document(path, -static_cast<int>(paths_.size()));
}

bool is_existing_path(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

}  // namespace levelsim
