#include "sim/base/json_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>

namespace levelsim {
namespace {

// Every whole number of a smaller size is exact as a double.
constexpr double exact_double_limit = 0x1p53;

// The parser's input. All copies share one position, from which the builder counts lines.
struct SharedCursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return **at; }
  SharedCursor& operator++() {
    ++*at;
    return *this;
  }
  bool operator==(const SharedCursor& other) const { return *at == *other.at; }

  const char** at;
};

template <class Whole>
std::optional<Whole> whole_from_digits(const std::string& digits) {
  Whole number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return error == std::errc() && end == digits.data() + digits.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

// Takes the parser's events.
class JsonDocument::Builder {
 public:
  Builder(JsonDocument& document, std::string_view text, const JsonOptions& options)
      : document_(document),
        options_(options),
        text_(text),
        at_(text.data()),
        end_(at_ + text.size()),
        counted_(at_),
        line_(options.first_line) {}

  void build() {
    nlohmann::json::sax_parse(SharedCursor{&at_}, SharedCursor{&end_}, this,
                              nlohmann::json::input_format_t::json, !options_.allows_text_after,
                              options_.allows_comments);
  }

  bool null() { return add_scalar(JsonType::null); }
  bool boolean(bool value) { return add_scalar(JsonType::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return add_whole(value); }
  bool number_unsigned(std::uint64_t value) { return add_whole(value); }
  bool number_float(double value, std::string digits) {
    std::ranges::replace(digits, ',', '.');  // the parser spells them in the locale
    return add_scalar(JsonType::number, value, store(digits));
  }
  bool string(const std::string& text) { return add_scalar(JsonType::text, 0, store(text)); }
  bool binary(const nlohmann::json::binary_t& /*bytes*/) { return null(); }
  bool key(const std::string& text) {
    key_ = store(text);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(JsonType::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonType::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& failure) {
    // The library's text is "[code] parse error at ...: syntax error while ... - cause; last read: '...'".
    std::string_view cause = failure.what();
    const std::size_t dash = cause.substr(0, cause.find('\'')).find(" - ");
    cause = dash == std::string_view::npos ? "a number is out of range" : cause.substr(dash + 3);
    cause = cause.substr(0, cause.find("; last read"));
    const std::size_t last_read = std::max<std::size_t>(std::min(position, text_.size()), 1) - 1;
    const std::size_t column = last_read - text_.substr(0, last_read).rfind('\n');
    JsonSyntaxError error(here(), fmt::format("this is not valid JSON: {} (column {})", cause, column));
    error.bytes_read = position;
    error.depth = document_.open_.size();
    throw JsonSyntaxError(error);
  }

 private:
  // The parser is up to one character past the value, which may be the end of its line.
  int line() {
    for (; at_ - counted_ > 1; ++counted_) line_ += *counted_ == '\n' ? 1 : 0;
    return line_;
  }
  Location here() { return {document_.name_, line()}; }

  Span store(std::string_view text) {
    const auto begin = static_cast<std::uint32_t>(document_.texts_.size());
    document_.texts_ += text;
    return {begin, static_cast<std::uint32_t>(text.size())};
  }

  std::uint32_t add(JsonType type, double number, Span text) {
    std::vector<Entry>& entries = document_.entries_;
    if (entries.size() == max_values)
      throw InputError(here(), fmt::format("there are more than {} values", max_values));
    const bool is_item = !document_.open_.empty() && entries[document_.open_.back()].type == JsonType::list;
    entries.push_back({type, line(), 1, is_item ? entries[document_.open_.back()].key : key_, text, number});
    return static_cast<std::uint32_t>(entries.size() - 1);
  }

  bool add_scalar(JsonType type, double number = 0, Span text = {}) {
    return finish(add(type, number, text));
  }

  template <class Whole>
  bool add_whole(Whole value) {
    const auto number = static_cast<double>(value);
    return add_scalar(JsonType::number, number,
                      std::abs(number) < exact_double_limit ? Span{} : store(std::to_string(value)));
  }

  bool open(JsonType type) {
    const std::size_t depth = document_.open_.size();
    if (depth == max_depth)
      throw InputError(here(), fmt::format("values are nested more than {} deep", max_depth));
    const bool is_streamed = options_.take_item && type == JsonType::list && streamed_depth_ == 0 &&
                             (depth == 0 || (depth == 1 && document_.view(key_) == options_.streamed_key));
    document_.open_.push_back(add(type, 0, {}));
    if (is_streamed) {
      streamed_depth_ = depth + 1;
      kept_texts_ = document_.texts_.size();
    }
    return true;
  }

  bool close() {
    if (document_.open_.size() == streamed_depth_) streamed_depth_ = 0;
    const std::uint32_t index = document_.open_.back();
    document_.open_.pop_back();
    document_.entries_[index].extent = static_cast<std::uint32_t>(document_.entries_.size()) - index;
    return finish(index);
  }

  bool finish(std::uint32_t index) {
    if (streamed_depth_ == 0 || document_.open_.size() != streamed_depth_) return true;
    options_.take_item({&document_, index});
    document_.entries_.resize(index);
    document_.texts_.resize(kept_texts_);
    return true;
  }

  JsonDocument& document_;
  const JsonOptions& options_;
  std::string_view text_;
  const char *at_, *end_, *counted_;
  int line_;
  Span key_;
  std::size_t streamed_depth_ = 0;  // of the streamed list's items; 0 outside that list
  std::size_t kept_texts_ = 0;      // the bytes of text from before that list
};

JsonValue JsonDocument::parse(std::string_view text, const JsonOptions& options) {
  entries_.clear();
  open_.clear();
  texts_.clear();
  if (text.find_first_not_of(" \t\n") == std::string_view::npos)
    throw InputError({name_}, "the file is empty");
  Builder(*this, text, options).build();
  return root();
}

JsonRange::Iterator& JsonRange::Iterator::operator++() {
  index_ += document_->entries_[index_].extent;
  return *this;
}

JsonRange::Iterator JsonRange::Iterator::operator++(int) {
  const Iterator before = *this;
  ++*this;
  return before;
}

JsonType JsonValue::type() const { return is_absent_ ? JsonType::null : document_->entries_[index_].type; }

JsonValue JsonValue::operator[](std::string_view name) const {
  JsonValue found(document_, index_);
  found.is_absent_ = true;
  found.absent_key_ = name;
  if (!is_object()) return found;
  const std::vector<JsonDocument::Entry>& entries = document_->entries_;
  const std::uint32_t end = index_ + entries[index_].extent;
  // Of two members with one key the later counts, as in JavaScript.
  for (std::uint32_t member = index_ + 1; member != end; member += entries[member].extent) {
    if (document_->view(entries[member].key) == name) found = {document_, member};
  }
  return found;
}

JsonValue JsonValue::require(std::string_view name) const {
  if (!is_object()) fail_expecting("an object");
  const JsonValue member = (*this)[name];
  if (!member) fail(fmt::format("the key '{}' is missing", name));
  return member;
}

JsonRange JsonValue::items() const {
  if (!*this) return {};
  if (!is_list()) fail_expecting("a list");
  return {{document_, index_ + 1}, {document_, index_ + document_->entries_[index_].extent}};
}

JsonRange JsonValue::members() const {
  if (!*this) return {};
  if (!is_object()) fail_expecting("an object");
  return {{document_, index_ + 1}, {document_, index_ + document_->entries_[index_].extent}};
}

bool JsonValue::flag() const {
  if (type() != JsonType::boolean) fail_expecting("true or false");
  return document_->entries_[index_].number != 0;
}

std::string_view JsonValue::text() const {
  if (!is_text()) fail_expecting("text");
  return document_->view(document_->entries_[index_].text);
}

double JsonValue::number(double low, double high) const {
  if (!is_number()) fail_expecting("a number");
  const double value = document_->entries_[index_].number;
  if (value < low || value > high) fail_expecting(fmt::format("a number from {} to {}", low, high));
  return value;
}

std::int64_t JsonValue::whole(std::int64_t low, std::int64_t high) const {
  if (!is_number()) fail_expecting("a whole number");
  const double value = document_->entries_[index_].number;
  const bool is_exact = std::abs(value) < exact_double_limit && value == std::floor(value);
  const std::optional<std::int64_t> exact =
      is_exact ? std::optional(static_cast<std::int64_t>(value)) : whole_from_digits<std::int64_t>(literal());
  if (!exact || *exact < low || *exact > high)
    fail_expecting(fmt::format("a whole number from {} to {}", low, high));
  return *exact;
}

std::uint64_t JsonValue::unsigned_whole() const {
  const auto exact = is_number() ? whole_from_digits<std::uint64_t>(literal()) : std::nullopt;
  if (!exact) fail_expecting("a whole number of 64 bits");
  return *exact;
}

std::string JsonValue::literal() const {
  if (!*this) return "";
  if (is_list() || is_object()) fail_expecting("a single value");
  const JsonDocument::Entry& entry = document_->entries_[index_];
  if (entry.type == JsonType::boolean) return entry.number != 0 ? "true" : "false";
  if (is_number() && entry.text.size == 0) return std::to_string(static_cast<std::int64_t>(entry.number));
  return std::string(document_->view(entry.text));
}

std::string_view JsonValue::key() const {
  return is_absent_ ? absent_key_ : document_->view(document_->entries_[index_].key);
}

Location JsonValue::where() const { return {document_->name_, document_->entries_[index_].line}; }

void JsonValue::fail(std::string_view cause) const {
  throw InputError(where(), fmt::format("{:.100}{}{}", key(), key().empty() ? "" : ": ", cause));
}

void JsonValue::fail_expecting(std::string_view wanted) const {
  if (is_absent_) throw InputError(where(), fmt::format("the key '{}' is missing", absent_key_));
  const std::string found = !*this        ? "null"
                            : is_list()   ? "a list"
                            : is_object() ? "an object"
                            : is_text()   ? fmt::format("'{:.60}'", text())
                                          : fmt::format("{:.60}", literal());
  fail(fmt::format("expected {}, but found {}", wanted, found));
}

}  // namespace levelsim
