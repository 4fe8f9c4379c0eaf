#pragma once

// The one reader of JSON. Every value knows its line and its key. Everything here throws InputError.

#include <cstdint>
#include <functional>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/input_error.h"

namespace levelsim {

enum class JsonType : std::uint8_t { null, boolean, number, text, list, object };

class JsonDocument;
class JsonRange;

// A view of a value, valid until its document is destroyed or parses again. An absent member reads as null.
class JsonValue {
 public:
  JsonType type() const;
  // False if the value is null or absent.
  explicit operator bool() const { return type() != JsonType::null; }
  bool is_number() const { return type() == JsonType::number; }
  bool is_text() const { return type() == JsonType::text; }
  bool is_list() const { return type() == JsonType::list; }
  bool is_object() const { return type() == JsonType::object; }

  // An object's member, by a linear search. Anything but an object has no members. `name` must outlive the
  // result.
  JsonValue operator[](std::string_view name) const;
  // The same, but this must be an object and the member must be there.
  JsonValue require(std::string_view name) const;
  // A list's items and an object's members, in the order written. Null has none.
  JsonRange items() const;
  JsonRange members() const;

  // These refuse a value of another type, or none.
  bool flag() const;
  std::string_view text() const;
  double number(double low = -1e308, double high = 1e308) const;
  std::int64_t whole(std::int64_t low = INT64_MIN, std::int64_t high = INT64_MAX) const;
  std::uint64_t unsigned_whole() const;
  // Text, a number with all its digits, "true" or "false". Null is "".
  std::string literal() const;

  // These give the fallback for null.
  bool flag_or(bool fallback) const { return *this ? flag() : fallback; }
  std::string_view text_or(std::string_view fallback) const { return *this ? text() : fallback; }
  double number_or(double fallback, double low = -1e308, double high = 1e308) const {
    return *this ? number(low, high) : fallback;
  }
  std::int64_t whole_or(std::int64_t fallback, std::int64_t low = INT64_MIN,
                        std::int64_t high = INT64_MAX) const {
    return *this ? whole(low, high) : fallback;
  }

  // The items of a list share the list's key.
  std::string_view key() const;
  // For an absent member, the place of its object.
  Location where() const;
  // Throws "file:line: key: cause".
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  friend class JsonDocument;
  friend class JsonRange;

  JsonValue(const JsonDocument* document, std::uint32_t index) : document_(document), index_(index) {}
  [[noreturn]] void fail_expecting(std::string_view wanted) const;

  const JsonDocument* document_;
  std::uint32_t index_;  // for an absent member, of its object
  bool is_absent_ = false;
  std::string_view absent_key_;
};

// The values directly inside a list or an object.
class JsonRange {
 public:
  class Iterator {
   public:
    using value_type = JsonValue;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    Iterator(const JsonDocument* document, std::uint32_t index) : document_(document), index_(index) {}
    JsonValue operator*() const { return {document_, index_}; }
    Iterator& operator++();
    Iterator operator++(int);
    bool operator==(const Iterator&) const = default;

   private:
    const JsonDocument* document_ = nullptr;
    std::uint32_t index_ = 0;
  };

  JsonRange() = default;
  JsonRange(Iterator first, Iterator last) : begin_(first), end_(last) {}
  Iterator begin() const { return begin_; }
  Iterator end() const { return end_; }
  bool empty() const { return begin_ == end_; }
  // By counting them.
  std::size_t size() const { return static_cast<std::size_t>(std::ranges::distance(begin_, end_)); }

 private:
  Iterator begin_, end_;
};

struct JsonOptions {
  int first_line = 1;  // of the text in its file
  bool allows_comments = false;
  bool allows_text_after = false;
  // If `take_item` is set, each item of the root list, or of the root's list under `streamed_key`, is handed
  // to it and not kept. A list of any length then takes the memory of one item.
  std::string_view streamed_key;
  std::function<void(JsonValue)> take_item;
};

// Text that is not JSON.
class JsonSyntaxError : public InputError {
 public:
  using InputError::InputError;

  std::size_t bytes_read = 0;  // more than the text's size if the text only stops too soon
  std::size_t depth = 0;       // lists and objects that were open
};

class JsonDocument {
 public:
  static constexpr std::size_t max_depth = 64, max_values = 32'000'000;

  // `name` is what errors call the text.
  explicit JsonDocument(std::string name) : name_(std::move(name)) {}
  JsonDocument(std::string_view text, std::string name, const JsonOptions& options = {})
      : name_(std::move(name)) {
    parse(text, options);
  }
  // Values point to their document.
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  // Replaces the content and reuses its memory. The text need not outlive the call.
  JsonValue parse(std::string_view text, const JsonOptions& options = {});
  JsonValue root() const { return {this, 0}; }

 private:
  friend class JsonValue;
  friend class JsonRange::Iterator;
  class Builder;

  struct Span {
    std::uint32_t begin = 0, size = 0;
  };
  // The content of a list or an object comes straight after it.
  struct Entry {
    JsonType type = JsonType::null;
    int line = 0;
    std::uint32_t extent = 1;  // entries, with all of the content
    Span key, text;            // a number has text unless it is whole and `number` holds it exactly
    double number = 0;         // 1 for true
  };

  std::string_view view(Span span) const { return {texts_.data() + span.begin, span.size}; }

  std::string name_, texts_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> open_;  // the lists and objects that the parser is inside
};

}  // namespace levelsim
