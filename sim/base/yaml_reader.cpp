#include "sim/base/yaml_reader.h"

#include <fmt/core.h>
#include <yaml-cpp/binary.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include "sim/base/text_file.h"

namespace levelsim {
namespace {

constexpr std::size_t max_depth = 64, max_key_size = 500, max_values = 8'000'000;
// Aliases may copy this many nodes, and one more for each byte of the text.
constexpr std::size_t base_alias_budget = 250'000;

void refuse_repeated_keys(const Node& map) {
  std::map<std::string_view, int> lines;
  for (const Node& entry : map.children) {
    const auto [first, is_new] = lines.emplace(entry.key, entry.line);
    if (is_new) continue;
    const std::string earlier = map.origin->is_file ? fmt::format(", first on line {}", first->second) : "";
    throw InputError(entry.where(), fmt::format("the key '{}' is given twice{}", entry.key, earlier));
  }
}

// A map's own keys win over merged ones, and an earlier source over a later one.
void resolve_merge_key(Node& map) {
  const auto found = std::ranges::find(map.children, "<<", &Node::key);
  if (found == map.children.end()) return;
  Node merged = std::move(*found);
  map.children.erase(found);
  std::set<std::string> taken;
  for (const Node& entry : map.children) taken.insert(entry.key);
  const auto take_from = [&](Node& source) {
    if (!source.is_map()) source.fail("only maps can be merged, as in <<: *name");
    for (Node& entry : source.children) {
      if (taken.insert(entry.key).second) map.children.push_back(std::move(entry));
    }
  };
  if (!merged.is_list()) return take_from(merged);
  for (Node& source : merged.children) take_from(source);
}

// Builds the tree from the parser's events. yaml-cpp's own tree keeps repeated keys, ignores merge keys
// and lets aliases blow up.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string text, Origin origin)
      : text_(std::move(text)),
        origin_(std::make_shared<const Origin>(std::move(origin))),
        budget_(std::min(base_alias_budget + text_.size(), max_values)),
        root_{.line = 1, .origin = origin_} {
    if (!text_.ends_with('\n')) text_ += '\n';
  }

  Node build() {
    refuse_what_the_parser_mishandles();
    std::istringstream stream(text_);
    try {
      YAML::Parser parser(stream);
      while (parser.HandleNextDocument(*this)) anchors_.clear();
    } catch (const YAML::Exception& error) {
      explain(error);
    }
    return std::move(root_);
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // The parser gives empty documents for ever at a token that cannot start one.
    if (mark.pos == document_start_) fail(mark.line + 1, "this is not valid YAML: nothing can start here");
    document_start_ = mark.pos;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add(make(Node::Kind::null, mark, ""), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) fail(mark.line + 1, "an alias cannot stand inside the value that it names");
    charge(found->second, open_.size(), mark.line + 1);
    Node copy = found->second;
    copy.line = mark.line + 1;
    add(std::move(copy), YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    if (tag != "?") check_quotes(mark);
    Node node = make(Node::Kind::scalar, mark, tag);
    node.text = value;
    if (tag == "tag:yaml.org,2002:binary") {
      const std::vector<unsigned char> bytes = YAML::DecodeBase64(value);
      node.text.assign(bytes.begin(), bytes.end());
    }
    add(std::move(node), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(make(Node::Kind::list, mark, tag), anchor);
  }
  void OnSequenceEnd() override { close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(make(Node::Kind::map, mark, tag), anchor);
  }
  void OnMapEnd() override {
    refuse_repeated_keys(open_.back().node);
    resolve_merge_key(open_.back().node);
    close();
  }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    std::optional<Node> key;  // of a map, while it waits for the value
  };

  [[noreturn]] void fail(int line, const std::string& cause) const {
    throw InputError({origin_->name, origin_->is_file ? line : 0}, cause);
  }

  // The parser takes some control characters for the end of the text, and holds all the tokens between two
  // brackets in memory before it reports any.
  void refuse_what_the_parser_mishandles() const {
    const auto control = std::ranges::find_if(
        text_, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t'; });
    if (control != text_.end()) {
      fail(line_at(text_, static_cast<std::size_t>(control - text_.begin())),
           fmt::format("the control character 0x{:02X} is not allowed", +*control));
    }
    const auto starts_value = [](char c) { return c == ',' || c == '[' || c == '{'; };
    check_count(static_cast<std::size_t>(std::ranges::count_if(text_, starts_value)), 1);
  }

  void check_count(std::size_t values, int line) const {
    if (values > max_values) fail(line, fmt::format("the file has more than {} keys and values", max_values));
  }

  Node make(Node::Kind kind, const YAML::Mark& mark, const std::string& tag) {
    check_count(++values_, mark.line + 1);
    if (tag.size() > 1 && !tag.starts_with("tag:yaml.org,2002:")) {
      fail(mark.line + 1,
           fmt::format("the tag '{}' means nothing here; quote text that starts with '!'", tag));
    }
    return {.kind = kind, .line = mark.line + 1, .origin = origin_};
  }

  void check_depth(std::size_t depth, int line) const {
    if (depth > max_depth) fail(line, fmt::format("values are nested more than {} deep", max_depth));
  }

  void open(Node node, YAML::anchor_t anchor) {
    check_depth(open_.size() + 1, node.line);
    open_.push_back({std::move(node), anchor, std::nullopt});
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    add(std::move(closed.node), closed.anchor);
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) {
      charge(node, 0, node.line);
      anchors_[anchor] = node;
    }
    if (open_.empty()) {
      if (node.is_null()) return;
      if (!root_.is_null()) fail(node.line, "a second document starts here; there must be only one");
      root_ = std::move(node);
      return;
    }
    Open& parent = open_.back();
    if (parent.key) {
      if (parent.key->text.size() > max_key_size) fail(parent.key->line, "this key is too long");
      node.set_key(parent.key->text);
      node.line = parent.key->line;
      parent.key.reset();
    } else if (parent.node.is_map()) {
      if (!node.is_scalar())
        fail(node.line, "a key must be text; look for a stray comma or bracket, or quote it");
      parent.key = std::move(node);
      return;
    }
    parent.node.children.push_back(std::move(node));
  }

  // Pays for a copy of `node`, in which long text counts as several nodes.
  void charge(const Node& node, std::size_t depth, int line) {
    check_depth(depth, line);
    const std::size_t cost = 1 + (node.key.size() + node.text.size()) / sizeof(Node);
    if (cost > budget_) fail(line, "the aliases expand to too many values");
    budget_ -= cost;
    for (const Node& child : node.children) charge(child, depth + 1, line);
  }

  // The parser lets a quote run silently to the end of the text.
  void check_quotes(const YAML::Mark& mark) {
    auto at = static_cast<std::size_t>(mark.pos);
    while (at < text_.size() && (text_[at] == '&' || text_[at] == '!')) {
      at = text_.find_first_not_of(" \t\n", text_.find_first_of(" \t\n", at));
    }
    if (at >= text_.size() || (text_[at] != '"' && text_[at] != '\'')) return;
    const char quote = text_[at];
    while (++at < text_.size()) {
      if (text_[at] == '\n' && long_quote_line_ == 0) long_quote_line_ = mark.line + 1;
      if (text_[at] == quote && (quote == '"' || text_[at + 1] != quote)) return;
      if (text_[at] == (quote == '"' ? '\\' : quote)) ++at;
    }
    fail(mark.line + 1, "the quote that opens here is never closed");
  }

  [[noreturn]] void explain(const YAML::Exception& error) const {
    const int line = std::min(error.mark.line + 1, line_at(text_, text_.size() - 1));
    const bool in_map = error.msg == YAML::ErrorMsg::END_OF_MAP_FLOW;
    if (long_quote_line_ != 0) {
      fail(long_quote_line_,
           fmt::format(
               "the quote that opens here is not closed on its line, and line {} is then not valid YAML: {}",
               line, error.msg));
    }
    if ((in_map || error.msg == YAML::ErrorMsg::END_OF_SEQ_FLOW) && !open_.empty()) {
      fail(open_.back().node.line,
           fmt::format("the '{}' that opens here is not closed, or a comma is missing", in_map ? '{' : '['));
    }
    const std::size_t start =
        text_.rfind('\n', static_cast<std::size_t>(std::max(error.mark.pos - 1, 0))) + 1;
    const std::string_view content = std::string_view(text_).substr(start, text_.find('\n', start) - start);
    if (content.find('\t') < content.find_first_not_of(" \t")) {
      fail(line, "this line is indented with a tab; YAML needs spaces");
    }
    // It glues a key to its value, which the parser may notice only on the next line.
    const std::size_t no_break = text_.rfind("\u00A0", start + content.size());
    if (no_break != std::string::npos && line_at(text_, no_break) + 1 >= line) {
      fail(line_at(text_, no_break), "this line holds a no-break space; YAML needs plain spaces");
    }
    if (content.starts_with("```")) fail(line, "this is a Markdown code fence, not YAML; remove it");
    fail(line,
         fmt::format("this is not valid YAML: {}; check the indentation, colons and brackets", error.msg));
  }

  std::string text_;
  std::shared_ptr<const Origin> origin_;
  std::size_t budget_, values_ = 0;
  Node root_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  int document_start_ = -1;
  int long_quote_line_ = 0;  // where the first quoted text of several lines starts
};

}  // namespace

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Node::key);
  return is_map() && found != children.end() ? &*found : nullptr;
}

Node* Node::find(std::string_view name) { return const_cast<Node*>(std::as_const(*this).find(name)); }

void Node::set_key(const std::string& name) {
  key = name;
  if (!is_list()) return;
  for (Node& item : children) item.set_key(name);
}

void Node::fail(std::string_view cause) const {
  throw InputError(where(), fmt::format("{}{}{}", key, key.empty() ? "" : ": ", cause));
}

Node read_document(const std::string& path, int layer) {
  return TreeBuilder(read_text_file(path), {.name = path, .layer = layer}).build();
}

Node parse_document(std::string_view text, Origin origin) {
  std::string decoded = decode_text(text, origin.name);
  return TreeBuilder(std::move(decoded), std::move(origin)).build();
}

}  // namespace levelsim
