#pragma once

#include <initializer_list>
#include <optional>
#include <span>

#include <string>
#include <vector>
#include "sim/base/unit_text.h"
#include "sim/base/yaml_reader.h"
#include "sim/model/choices.h"

namespace levelsim {

// Typed values from nodes. Everything here throws an InputError with the node's place and key.

const std::string& as_text(const Node& node);
// Text that is not empty and has no control character.
const std::string& as_name(const Node& node);
// The same of the entry's key.
const std::string& key_as_name(const Node& entry);
// true, false, on, off, yes or no.
bool as_flag(const Node& node);
std::int64_t as_count(const Node& node, std::int64_t low, std::int64_t high);
double as_number(const Node& node, double low, double high);
Duration as_duration(const Node& node, Duration low = 0s, Duration high = max_duration);
Bytes as_bytes(const Node& node);
Bytes as_bandwidth(const Node& node);
Chance as_chance(const Node& node);
// "0.1" or "10%", from an option.
Chance parse_chance(std::string_view text, const Location& where, std::string_view key = {});
// The place of the node's text among `words`, in any letter case.
std::size_t as_choice(const Node& node, std::span<const std::string_view> words);
// A list's items. An empty value has none, and a lone scalar is a list of one.
std::span<const Node> as_items(const Node& node);
// A map's entries. An empty value has none.
std::span<const Node> as_entries(const Node& node);
// The path that the node gives, which is relative to the node's own file.
std::string as_path(const Node& node);

bool is_word(const Node& node, std::string_view word);

// Refuses a document whose `format` is not from 1 to `newest`. `kind` is as in "a world file".
void check_format(const Node& root, int newest, std::string_view kind);

// Of nodes that exclude one another, the one from the highest layer, which must be alone there.
// Absent ones are null, and so is the result if all are.
const Node* prevailing(std::span<const Node* const> rivals);

// A map with a fixed set of keys. Any other key is refused, with a suggestion.
class Fields {
 public:
  // The node must outlive this.
  Fields(const Node& map, std::span<const std::string_view> known);
  Fields(const Node& map, std::initializer_list<std::string_view> known)
      : Fields(map, std::span(known.begin(), known.size())) {}

  const Node* find(std::string_view key) const { return map_.find(key); }
  const Node& require(std::string_view key) const;
  const Node& require_one_of(std::initializer_list<std::string_view> keys) const;
  // These two are empty if the key is absent.
  std::span<const Node> items(std::string_view key) const;
  std::span<const Node> entries(std::string_view key) const;

  // Sets `value` to `convert(node, arguments...)` if the key is there.
  template <class Value, class Convert, class... Arguments>
  void read(std::string_view key, Value& value, Convert convert, const Arguments&... arguments) const {
    if (const Node* node = find(key)) value = static_cast<Value>(convert(*node, arguments...));
  }
  // The same, but the word `none` empties it.
  template <class Value, class Convert, class... Arguments>
  void read_or_none(std::string_view key, std::optional<Value>& value, Convert convert,
                    const Arguments&... arguments) const {
    const Node* node = find(key);
    if (node != nullptr && is_word(*node, "none")) return value.reset();
    read(key, value, convert, arguments...);
  }

 private:
  const Node& map_;
};

// Files of which each names the next as its base.
class FileChain {
 public:
  // The path of each file read is appended to `sources`.
  explicit FileChain(std::vector<std::string>& sources) : sources_(sources) {}

  void start_at(const std::string& path) { paths_.push_back(path); }
  // Reads the file that the node names, as a layer below all the others. Throws InputError on a circle.
  Node follow(const Node& reference);

 private:
  std::vector<std::string>& sources_;
  std::vector<std::string> paths_;
};

bool is_existing_path(const std::string& path);

}  // namespace levelsim
