#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/input_error.h"

namespace levelsim {

// Where the text of a document came from.
struct Origin {
  std::string name;  // a file's path, or an option with its value
  bool is_file = true;
  int layer = 0;  // where documents are laid over one another, the higher one has the last word
};

// A value of a YAML document, with aliases and merge keys resolved.
struct Node {
  enum class Kind : std::uint8_t { null, scalar, list, map };

  Kind kind = Kind::null;
  int line = 0;                // for an entry of a map, the line of its key
  std::string key;             // in its map; the items of a list share the list's
  std::string text;            // of a scalar
  std::vector<Node> children;  // in the order written; a map's have distinct keys
  std::shared_ptr<const Origin> origin;

  bool is_null() const { return kind == Kind::null; }
  bool is_scalar() const { return kind == Kind::scalar; }
  bool is_list() const { return kind == Kind::list; }
  bool is_map() const { return kind == Kind::map; }

  Location where() const { return {origin->name, origin->is_file ? line : 0}; }
  // A map's entry, by a linear search; null if there is none or this is no map.
  const Node* find(std::string_view name) const;
  Node* find(std::string_view name);
  void set_key(const std::string& name);
  // Throws an InputError: "file:line: key: cause".
  [[noreturn]] void fail(std::string_view cause) const;
};

// Both take exactly one document, which may be empty, and throw InputError.
Node read_document(const std::string& path, int layer = 0);
Node parse_document(std::string_view text, Origin origin);

}  // namespace levelsim
