#include "sim/world/world_file.h"

#include <map>
#include <set>

#include "sim/base/text.h"
#include "sim/world/fields.h"
#include "sim/world/presets.h"

namespace levelsim {
namespace {

constexpr int world_format = 1;

void remove_entry(Node& map, std::string_view key) {
  std::erase_if(map.children, [&](const Node& entry) { return entry.key == key; });
}

// Ignoring it would hide a misspelt name.
[[noreturn]] void fail_removal(const Node& map, const std::string& key, const Location& where) {
  std::vector<std::string_view> keys;
  keys.reserve(map.children.size());
  for (const Node& entry : map.children) keys.push_back(entry.key);
  throw InputError(where, "there is no '" + key + "' to remove" + suggestion(key, keys));
}

// Readies a scalar for keys to be set below it. One that is short for a key stays as that key.
void widen_to_map(Node& node, std::string_view parent_key) {
  const bool is_preset = parent_key.empty() && (node.key == "platform" || node.key == "engine");
  const bool is_reach = parent_key == "streaming" && (node.key == "radius" || node.key == "neighbours");
  Node shorthand = node;
  node.kind = Node::Kind::map;
  node.text.clear();
  if (!shorthand.is_scalar() || !(is_preset || is_reach)) return;
  shorthand.key = is_preset ? "preset" : "load";
  node.children.push_back(std::move(shorthand));
}

void merge_over(Node& base, Node overlay) {
  base.origin = overlay.origin;
  base.line = overlay.line;
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < base.children.size(); ++i) places.emplace(base.children[i].key, i);
  std::set<std::string> removed;
  for (Node& entry : overlay.children) {
    const auto place = places.find(entry.key);
    if (place == places.end()) {
      // At the top, it is only a section with nothing in it.
      if (entry.is_null() && !base.key.empty()) fail_removal(base, entry.key, entry.where());
      base.children.push_back(std::move(entry));
      continue;
    }
    Node& old = base.children[place->second];
    if (entry.is_null()) {
      removed.insert(entry.key);
    } else if (entry.is_map() && !old.is_list()) {
      if (!old.is_map()) widen_to_map(old, base.key);
      merge_over(old, std::move(entry));
    } else {
      old = std::move(entry);
    }
  }
  std::erase_if(base.children, [&](const Node& entry) { return removed.contains(entry.key); });
}

Node with_bases(Node root, FileChain& chain) {
  check_format(root, world_format, "a world file");
  const Node* extends = root.find("extends");
  if (extends == nullptr) return root;
  Node base = with_bases(chain.follow(*extends), chain);
  remove_entry(root, "extends");
  merge_over(base, std::move(root));
  return base;
}

// Does nothing to a world that has a platform.
void name_platform(Node& root, std::string_view name, const std::shared_ptr<const Origin>& origin) {
  if (root.find("platform") != nullptr) return;
  root.children.push_back(
      {.kind = Node::Kind::scalar, .key = "platform", .text = std::string(name), .origin = origin});
}

// One "dotted.key=YAML".
class Assignment {
 public:
  Assignment(const std::string& text, int layer) : where_{"--set " + text} {
    std::size_t equals = 0;
    for (bool quoted = false; equals < text.size() && (quoted || text[equals] != '='); ++equals) {
      quoted = quoted != (text[equals] == '"');
    }
    if (equals == text.size()) throw InputError(where_, "expected dotted.key=VALUE, as in players.speed=10");
    path_ = text.substr(0, equals);
    path_.erase(path_.find_last_not_of(' ') + 1);
    if (text.find_first_not_of(' ', equals + 1) == std::string::npos) {
      throw InputError(where_, "there is no value; `null` removes a key");
    }
    value_ = parse_document(text.substr(equals + 1), {.name = where_.file, .is_file = false, .layer = layer});
  }

  void apply_to(Node& root) {
    Node* map = &root;
    for (std::size_t depth = 0; depth < max_keys; ++depth) {
      const std::string key = take_key(*map);
      Node* entry = map->find(key);
      if (entry == nullptr && value_.is_null()) fail_removal(*map, key, where_);
      if (entry == nullptr) entry = &map->children.emplace_back(Node{.key = key, .origin = value_.origin});
      if (path_.empty()) {
        if (value_.is_null()) return remove_entry(*map, key);
        *entry = std::move(value_);
        return entry->set_key(key);
      }
      path_.erase(0, 1);
      if (entry->is_list()) throw InputError(where_, "'" + key + "' is a list; set it as a whole");
      if (!entry->is_map()) widen_to_map(*entry, map->key);
      map = entry;
    }
    throw InputError(where_, "the key has too many parts");
  }

 private:
  static constexpr std::size_t max_keys = 16;

  // Names may hold dots, so the longest key that the map has comes first. Quotes settle any doubt.
  std::string take_key(const Node& map) {
    const auto ends_at = [&](std::size_t at) {
      return at == path_.size() || (at < path_.size() && path_[at] == '.');
    };
    const bool quoted = path_.starts_with('"');
    std::size_t end = quoted ? path_.find('"', 1) + 1 : std::min(path_.find('.'), path_.size());
    for (const Node& entry : map.children) {
      const std::size_t size = entry.key.size();
      if (!quoted && size > end && path_.starts_with(entry.key) && ends_at(size)) end = size;
    }
    if (end == 0 || !ends_at(end)) throw InputError(where_, "expected keys with one dot between them");
    std::string key = quoted ? path_.substr(1, end - 2) : path_.substr(0, end);
    path_.erase(0, end);
    return key;
  }

  Location where_;
  std::string path_;  // what is left of it
  Node value_;
};

}  // namespace

Node flatten_layers(Node root, const Overrides& overrides, std::vector<std::string>& sources) {
  FileChain chain(sources);
  chain.start_at(root.origin->name);
  root = with_bases(std::move(root), chain);
  int layer = 0;
  if (!overrides.platform.empty()) {
    const Origin origin{.name = "--platform", .is_file = false, .layer = ++layer};
    remove_entry(root, "platform");
    name_platform(root, overrides.platform, std::make_shared<const Origin>(origin));
  }
  // The default is in place for every assignment, which may take it as its base or remove it.
  name_platform(root, default_platform, root.origin);
  for (const std::string& text : overrides.sets) {
    Assignment(text, ++layer).apply_to(root);
    name_platform(root, default_platform, root.origin);
  }
  check_format(root, world_format, "a world file");
  return root;
}

}  // namespace levelsim
