#pragma once

// Values as bytes, between processes of one program. A type that is not trivially copyable lists its
// members in an overload of `describe`, as in sim/report/result/fields.h, which serves both directions.

#include <cstring>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "sim/report/result/fields.h"

namespace levelsim {

// What `describe` is given: every member goes to the wire, and keys do not matter.
template <class Wire>
struct WireFields {
  Wire& wire;

  void operator()(std::string_view /*key*/, auto& member, FieldForm /*form*/ = {}) { wire(member); }
  void derived(std::string_view /*key*/, const auto& /*get*/, FieldForm /*form*/ = {}) {}
  void unlisted(auto&... members) { wire(members...); }
  void group(std::string_view /*key*/, const auto& body) { body(); }
  void after_reading(const auto& /*body*/) {}
};

class WireWriter {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }
  std::string take() { return std::move(bytes_); }

 private:
  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      WireFields<WireWriter> fields{*this};
      describe(fields, const_cast<Value&>(value));
    }
  }
  void put(const std::string& text) {
    put(text.size());
    bytes_ += text;
  }
  template <class Value>
  void put(const std::optional<Value>& value) {
    put(value.has_value());
    if (value) put(*value);
  }
  template <class Value>
  void put(const std::vector<Value>& values) {
    put(values.size());
    for (const Value& value : values) put(value);
  }
  template <class Value>
  void put(const std::set<Value>& values) {
    put(std::vector(values.begin(), values.end()));
  }
  template <class Key, class Value>
  void put(const std::map<Key, Value>& values) {
    put(values.size());
    for (const auto& [key, value] : values) (*this)(key, value);
  }

  std::string bytes_;
};

class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : bytes_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (get(values), ...);
  }
  template <class Value>
  Value next() {
    Value value{};
    get(value);
    return value;
  }

 private:
  std::string_view take(std::size_t size) {
    if (size > bytes_.size()) throw std::logic_error("a worker's message is cut short");
    const std::string_view taken = bytes_.substr(0, size);
    bytes_.remove_prefix(size);
    return taken;
  }

  template <class Value>
  void get(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      std::memcpy(&value, take(sizeof value).data(), sizeof value);
    } else {
      WireFields<WireReader> fields{*this};
      describe(fields, value);
    }
  }
  void get(std::string& text) { text = take(next<std::size_t>()); }
  template <class Value>
  void get(std::optional<Value>& value) {
    if (next<bool>()) value = next<Value>();
  }
  template <class Value>
  void get(std::vector<Value>& values) {
    values.resize(next<std::size_t>());
    for (Value& value : values) get(value);
  }
  template <class Value>
  void get(std::set<Value>& values) {
    for (Value& value : next<std::vector<Value>>()) values.insert(std::move(value));
  }
  template <class Key, class Value>
  void get(std::map<Key, Value>& values) {
    for (auto left = next<std::size_t>(); left > 0; --left) get(values[next<Key>()]);
  }

  std::string_view bytes_;
};

template <class... Values>
std::string to_wire(const Values&... values) {
  WireWriter writer;
  writer(values...);
  return writer.take();
}

}  // namespace levelsim
