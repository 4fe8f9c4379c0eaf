#include <fmt/format.h>

#include "sim/analysis/tune/plan.h"

#include "sim/base/escape.h"
#include "sim/base/files.h"
#include "sim/base/yaml_writer.h"
#include "sim/world/fields.h"
#include "sim/world/presets.h"
#include "sim/world/world_file.h"

namespace levelsim::analysis {
namespace {

using Key = std::vector<std::string>;

// A node does not know whether it is a number or a name, and the reader takes either bare.
void emit_scalar(YAML::Emitter& out, const std::string& text) {
  const auto is_simple = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '-' || c == '+';
  };
  if (std::ranges::all_of(text, is_simple)) {
    out << text;
  } else {
    out << YamlText{text};
  }
}

void emit_flow(YAML::Emitter& out, const Node& node) {
  if (node.is_scalar()) return emit_scalar(out, node.text);
  if (node.is_null()) {
    out << YAML::LowerNull << YAML::Null;
    return;
  }
  out << YAML::Flow << (node.is_map() ? YAML::BeginMap : YAML::BeginSeq);
  for (const Node& child : node.children) {
    if (node.is_map()) emit_scalar(out, child.key);
    emit_flow(out, child);
  }
  out << (node.is_map() ? YAML::EndMap : YAML::EndSeq);
}

// The node as one line of YAML.
std::string flow_text(const Node& node) {
  YAML::Emitter out;
  emit_flow(out, node);
  return out.c_str();
}

// A platform's file is named from the file that names it, which the overlay takes the place of.
Node flattened(const std::string& world, const Overrides& overrides, const std::string& output) {
  std::vector<std::string> sources;
  Node root = flatten_layers(read_document(world), overrides, sources);
  Node* name = root.find("platform");
  if (name->is_map()) name = name->find("preset");
  if (name != nullptr && name->is_scalar() && !find_preset(PresetKind::platform, name->text))
    name->text = path_as_seen_from(output, as_path(*name));
  return root;
}

bool has_preset(const Node& node) { return node.key == "platform" || node.key == "engine"; }

// The node at the key, with maps made on the way. A preset's name stays as the base.
Node& reach_into(Node& root, const Key& key) {
  Node* node = &root;
  for (const std::string& name : key) {
    if (node->is_scalar() && has_preset(*node))
      node->children = {{.kind = Node::Kind::scalar, .key = "preset", .text = node->text}};
    node->kind = Node::Kind::map;
    Node* entry = node->find(name);
    node = entry != nullptr ? entry : &node->children.emplace_back(Node{.key = name});
  }
  return *node;
}

// What `extends` has to lay over `base` to get `wanted`. Nothing if they are the same.
std::optional<Node> difference(const Node* base, const Node& wanted, bool at_top) {
  if (base == nullptr) return wanted;
  if (!base->is_map() || !wanted.is_map()) {
    if (flow_text(*base) == flow_text(wanted)) return std::nullopt;
    Node whole = wanted;
    // A name that a file gave would live on as the map's preset. The default's has no line.
    if (at_top && has_preset(wanted) && wanted.is_map() && base->line > 0 && wanted.find("preset") == nullptr)
      whole.children.push_back({.key = "preset"});
    return whole;
  }
  Node changed{.kind = Node::Kind::map, .key = wanted.key};
  std::map<std::string_view, const Node*> old;
  for (const Node& entry : base->children) old[entry.key] = &entry;
  for (const Node& entry : wanted.children) {
    const auto known = old.extract(entry.key);
    if (std::optional<Node> part = difference(known ? known.mapped() : nullptr, entry, wanted.key.empty()))
      changed.children.push_back(std::move(*part));
  }
  for (const auto& [name, entry] : old) changed.children.push_back({.key = entry->key});
  return changed.children.empty() ? std::nullopt : std::optional(std::move(changed));
}

// Writes each changed value on a line of its own, below its reason. Only comments are escaped for display.
class OverlayWriter {
 public:
  explicit OverlayWriter(const std::vector<TunedValue>& changes) {
    for (const TunedValue& change : changes) changes_[change.key] = &change;
  }

  std::string write(const Node& root) {
    for (const Node& section : root.children) {
      text_ += '\n';
      write_entry(section);
    }
    return std::move(text_);
  }

 private:
  void write_entry(const Node& entry) {
    const std::string indent(2 * key_.size(), ' ');
    key_.push_back(entry.key);
    const auto next = changes_.lower_bound(key_);
    const bool leads_to_change = next != changes_.end() && next->first.size() >= key_.size() &&
                                 std::equal(key_.begin(), key_.end(), next->first.begin());
    if (leads_to_change && next->first != key_) {
      text_ += fmt::format("{}{}:\n", indent, to_yaml(entry.key));
      for (const Node& child : entry.children) write_entry(child);
    } else {
      const TunedValue* change = leads_to_change ? next->second : nullptr;
      if (change != nullptr) text_ += fmt::format("{}# {}\n", indent, printable(change->reason));
      if (change != nullptr && !change->was.empty())
        text_ += fmt::format("{}# Was {}\n", indent, printable(change->was));
      text_ += fmt::format("{}{}: {}{}\n", indent, to_yaml(entry.key), flow_text(entry),
                           change != nullptr || entry.key == "preset" ? "" : "  # as given for this tuning");
    }
    key_.pop_back();
  }

  std::map<Key, const TunedValue*> changes_;
  Key key_;
  std::string text_;
};

}  // namespace

Overlay::Overlay(const std::string& world, const Overrides& overrides, std::string output)
    : world_(path_as_seen_from(output, world)),
      output_(std::move(output)),
      base_(flattened(world, {}, output_)),
      overridden_(flattened(world, overrides, output_)) {}

std::string Overlay::text_with(std::vector<TunedValue>& changes) const {
  Node wanted = overridden_;
  for (TunedValue& change : changes) {
    Node& node = reach_into(wanted, change.key);
    change.was = node.is_null() ? "" : flow_text(node);
    node = parse_document(change.value, {.name = output_});
    node.key = change.key.back();
    change.value = flow_text(node);
  }
  std::erase_if(changes, [](const TunedValue& change) { return change.value == change.was; });
  const std::optional<Node> overlay = difference(&base_, wanted, false);
  return fmt::format("format: 1\nextends: {}\n{}", to_yaml(world_),
                     overlay ? OverlayWriter(changes).write(*overlay) : "");
}

}  // namespace levelsim::analysis
