#include "sim/import/unity/values.h"

#include <algorithm>
#include <charconv>

namespace levelsim::unity {
namespace {

constexpr std::size_t deepest_value = 60;

class ValueParser {
 public:
  explicit ValueParser(std::string_view text) : text_(text) {}

  // The cursor is just after a key or a dash that is in that column.
  Value value_after(std::size_t column, bool is_item, std::size_t depth) {
    skip(" ");
    if (depth > deepest_value) {
      take_scalar(column);
      return {};
    }
    if (next_is('{') || next_is('[')) return flow(depth);
    if (is_item && is_dash(at_)) return list(column + 2, depth);
    if (is_item && key_length(at_) > 0) return map(column + 2, depth);
    const auto [start, indent] = next_line();
    if (next_is('\n') && indent >= column + (is_item ? 1 : 0) && is_dash(start)) {
      at_ = start;
      return list(indent, depth);
    }
    if (next_is('\n') && indent > column && key_length(start) > 0) {
      at_ = start;
      return map(indent, depth);
    }
    return {.text = scalar(take_scalar(column))};
  }

 private:
  bool next_is(char letter) const { return at_ < text_.size() && text_[at_] == letter; }
  void skip(std::string_view letters) { at_ = std::min(text_.find_first_not_of(letters, at_), text_.size()); }
  bool is_dash(std::size_t at) const {
    return text_.substr(at, 2) == "- " || text_.substr(at, 2) == "-\n" || text_.substr(at) == "-";
  }

  // Where the next line that is not blank has its first letter, and its column.
  std::pair<std::size_t, std::size_t> next_line() const {
    const std::size_t start = text_.find_first_not_of(" \n", std::min(text_.find('\n', at_), text_.size()));
    if (start == text_.npos) return {text_.size(), 0};
    return {start, start - text_.rfind('\n', start) - 1};
  }

  std::size_t key_length(std::size_t at) const {
    const std::string_view line = text_.substr(at, text_.find('\n', at) - at);
    // A name that is not ASCII is in quotes.
    if (const std::size_t quoted = quoted_length(line); quoted > 0)
      return line.substr(quoted).starts_with(':') ? quoted : 0;
    if (line.empty() || line[0] == '\'' || line[0] == '"' || line[0] == '{') return 0;
    return std::min(line.find(": "), line.ends_with(':') ? line.size() - 1 : line.npos) % line.npos;
  }

  std::string_view take_scalar(std::size_t column) {
    const std::size_t first = at_;
    at_ = std::min(text_.find('\n', at_ + quoted_length(text_.substr(at_))), text_.size());
    for (auto line = next_line(); line.second > column; line = next_line())
      at_ = std::min(text_.find('\n', line.first), text_.size());
    return text_.substr(first, at_ - first);
  }

  Value map(std::size_t column, std::size_t depth) {
    Value whole;
    while (true) {
      const std::string_view key = text_.substr(at_, key_length(at_));
      at_ += key.size() + 1;
      whole.members.push_back(value_after(column, false, depth + 1));
      whole.members.back().key = scalar(key);
      const auto [start, indent] = next_line();
      if (indent != column || is_dash(start) || key_length(start) == 0) return whole;
      at_ = start;
    }
  }

  Value list(std::size_t column, std::size_t depth) {
    Value whole;
    while (true) {
      ++at_;
      whole.items.push_back(value_after(column, true, depth + 1));
      const auto [start, indent] = next_line();
      if (indent != column || !is_dash(start)) return whole;
      at_ = start;
    }
  }

  Value flow(std::size_t depth) {
    skip(" \n");
    if (depth > deepest_value || !(next_is('{') || next_is('['))) return {.text = scalar(take_until(",}]"))};
    const bool is_map = text_[at_++] == '{';
    Value whole;
    for (skip(" \n"); at_ < text_.size() && !next_is('}') && !next_is(']'); skip(", \n")) {
      const std::string_view key = is_map ? take_until(":}") : "";
      if (is_map && next_is(':')) ++at_;
      (is_map ? whole.members : whole.items).emplace_back(flow(depth + 1)).key = key;
    }
    at_ = std::min(at_ + 1, text_.size());
    return whole;
  }

  std::string_view take_until(std::string_view ends) {
    const std::size_t first = at_;
    at_ = std::min(text_.find_first_of(ends, at_ + quoted_length(text_.substr(at_))), text_.size());
    return text_.substr(first, at_ - first);
  }

  std::string_view text_;
  std::size_t at_ = 0;
};

Value& member_named(Value& holder, std::string_view key) {
  const auto found = std::ranges::find(holder.members, key, &Value::key);
  return found != holder.members.end() ? *found : holder.members.emplace_back(Value{std::string(key)});
}

std::size_t item_number(std::string_view text) {
  constexpr std::size_t most_items = 100'000;
  std::size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return std::min(number, most_items);
}

// The object that a [SerializeReference] field has under this id.
Value& managed_reference(Value& object, std::string_view id) {
  std::vector<Value>& all = member_named(member_named(object, "references"), "RefIds").items;
  const auto found = std::ranges::find_if(all, [&](const Value& each) { return each["rid"].text == id; });
  return found != all.end() ? *found : all.emplace_back(Value{.members = {{"rid", std::string(id)}}});
}

}  // namespace

const Value& Value::operator[](std::string_view name) const {
  static const Value none;
  const auto found = std::ranges::find(members, name, &Value::key);
  return found == members.end() ? none : *found;
}

Reference Value::reference() const { return {file_id_in((*this)["fileID"].text), (*this)["guid"].text}; }

Value parse_values(std::string_view body) {
  return parse_value(body.substr(std::min(body.find('\n'), body.size())));
}

Value parse_value(std::string_view text) { return ValueParser(text).value_after(0, false, 0); }

void set_property(Value& object, std::string_view path, Value value) {
  Value* here = &object;
  for (std::size_t depth = 0; !path.empty(); ++depth) {
    const std::string_view step = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    if (depth > deepest_value) return;
    if (step == "Array" && path == "size") {
      // The size of an array of numbers is kept beside its bytes.
      if (!here->text.empty()) member_named(*here, "size").text = value.text;
      if (here->text.empty()) here->items.resize(item_number(value.text));
      return;
    }
    if (step.starts_with("data[")) {
      // Unity keeps the overrides of items that are no longer there.
      const std::size_t index = item_number(step.substr(5));
      if (index >= here->items.size() && here->text.empty()) return;
      here->items.resize(std::max(here->items.size(), index + 1));
      here = &here->items[index];
    } else if (step.starts_with("managedReferences[")) {
      here = &managed_reference(object, step.substr(18, step.size() - 19));
      here = &member_named(*here, path.empty() ? "type" : "data");
    } else if (step != "Array") {
      here = &member_named(*here, step);
    }
  }
  value.key = std::move(here->key);
  *here = std::move(value);
}

void renumber(Value& value, const std::function<FileId(FileId)>& new_id) {
  if (value.members.size() == 1 && value.members[0].key == "fileID") {
    if (const FileId id = value.reference().id; id != 0) value.members[0].text = std::to_string(new_id(id));
    return;
  }
  for (Value& member : value.members) renumber(member, new_id);
  for (Value& item : value.items) renumber(item, new_id);
}

}  // namespace levelsim::unity
