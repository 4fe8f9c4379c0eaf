#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace levelsim::logs {

// One line of JSON as a flat list of values, whose memory serves line after line.
class JsonLine {
 public:
  static constexpr std::size_t most_values = 2'000'000, deepest = 64;

  enum class Type : std::uint8_t { null, boolean, number, text, list, object };

  // What a list or an object holds comes straight after it.
  struct Value {
    struct Span {
      std::uint32_t begin = 0, size = 0;
    };

    Type type = Type::null;
    std::uint32_t extent = 1;  // itself and all that it holds
    Span key, text;
    double number = 0;  // 1 for true

    const Value* first() const { return this + 1; }
    // The next of its siblings, which is also the end of what it holds.
    const Value* next() const { return this + extent; }
  };

  struct Mistake {
    std::string cause;
    bool is_unfinished = false;  // all is well but that it stops too soon
  };

  std::optional<Mistake> parse(std::string_view line);

  const Value& root() const { return values_.front(); }
  std::string_view text(const Value& value) const { return view(value.text); }
  // Null if the object lacks the key or has `null` there.
  const Value* find(const Value& object, std::string_view key) const {
    for (const Value* member = object.first(); member != object.next(); member = member->next()) {
      if (view(member->key) == key) return member->type == Type::null ? nullptr : member;
    }
    return nullptr;
  }

 private:
  class Builder;

  std::string_view view(Value::Span span) const { return {texts_.data() + span.begin, span.size}; }

  std::vector<Value> values_;
  std::vector<std::uint32_t> open_;  // the lists and objects that have not been closed
  std::string texts_;
};

}  // namespace levelsim::logs
