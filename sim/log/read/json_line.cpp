#include "sim/log/read/json_line.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace levelsim::logs {

// What the parser calls. Returning false stops it.
class JsonLine::Builder {
 public:
  Builder(JsonLine& line, std::size_t length) : line_(line), length_(length) {}

  bool null() { return add(Type::null); }
  bool boolean(bool value) { return add(Type::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return add_whole(value); }
  bool number_unsigned(std::uint64_t value) { return add_whole(value); }
  bool number_float(double value, const std::string& /*text*/) { return add(Type::number, value); }
  bool string(const std::string& text) { return add(Type::text, 0, store(text)); }
  bool binary(const nlohmann::json::binary_t& /*bytes*/) { return add(Type::null); }
  bool key(const std::string& text) {
    key_ = store(text);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Type::object); }
  bool start_array(std::size_t /*size*/) { return open(Type::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t position, const std::string& /*token*/, const std::exception& error) {
    // The library's text is "[code] parse error at ...: syntax error while ... - cause; last read: '...'".
    std::string_view cause = error.what();
    const std::size_t dash = cause.substr(0, cause.find('\'')).find(" - ");
    cause = dash == std::string_view::npos ? "a number is out of range" : cause.substr(dash + 3);
    cause = cause.substr(0, cause.find("; last read"));
    mistake = {fmt::format("this is not JSON, at column {}: {}", position, cause), position > length_};
    return false;
  }

  std::optional<Mistake> mistake;

 private:
  Value::Span store(std::string_view text) {
    const auto begin = static_cast<std::uint32_t>(line_.texts_.size());
    line_.texts_ += text;
    return {begin, static_cast<std::uint32_t>(text.size())};
  }

  bool add(Type type, double number = 0, Value::Span text = {}) {
    if (line_.values_.size() == most_values) {
      mistake = {fmt::format("the line has more than {} values", most_values)};
      return false;
    }
    line_.values_.push_back({type, 1, key_, text, number});
    return true;
  }

  // One that a double cannot hold keeps its digits too.
  template <class Whole>
  bool add_whole(Whole value) {
    const auto number = static_cast<double>(value);
    return add(Type::number, number,
               std::abs(number) < 0x1p53 ? Value::Span{} : store(std::to_string(value)));
  }

  bool open(Type type) {
    if (line_.open_.size() == deepest) {
      mistake = {fmt::format("the line is nested more than {} deep", deepest)};
      return false;
    }
    line_.open_.push_back(static_cast<std::uint32_t>(line_.values_.size()));
    return add(type);
  }

  bool close() {
    const std::uint32_t index = line_.open_.back();
    line_.values_[index].extent = static_cast<std::uint32_t>(line_.values_.size()) - index;
    line_.open_.pop_back();
    return true;
  }

  JsonLine& line_;
  std::size_t length_;
  Value::Span key_;
};

std::optional<JsonLine::Mistake> JsonLine::parse(std::string_view line) {
  values_.clear();
  open_.clear();
  texts_.clear();
  Builder builder(*this, line.size());
  nlohmann::json::sax_parse(line.begin(), line.end(), &builder);
  return builder.mistake;
}

}  // namespace levelsim::logs
