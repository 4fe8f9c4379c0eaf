#include "sim/driver/port_bytes.h"

#include <bit>
#include <cstring>
#include <utility>

#include "levelsim/c/fields.h"
#include "sim/driver/failure.h"

namespace levelsim::foreign {
namespace {

using c::Is;
using Entries = std::span<const StateEntry>;

template <class Value>
void put_value(const Value& value, std::string& bytes);

template <class Field>
void put_field(const Field& field, std::string& bytes) {
  if constexpr (Is<Field, Point>) {
    for (const double axis : {field.x, field.y, field.z})
      write_number(std::bit_cast<std::int64_t>(axis), bytes);
  } else if constexpr (Is<Field, Counts>) {
    for (const std::int64_t count : {field.objects, field.scripts, field.colliders, field.bodies})
      write_number(count, bytes);
  } else if constexpr (Is<Field, std::string_view>) {
    write_text(field, bytes);
  } else if constexpr (Is<Field, Entries>) {
    write_number(std::ssize(field), bytes);
    for (const StateEntry& entry : field) put_value(entry, bytes);
  } else {
    write_number(c::encode(field), bytes);
  }
}

template <class Value>
void put_value(const Value& value, std::string& bytes) {
  if constexpr (Is<Value, Input> || Is<Value, Command>) write_number(c::encode(value), bytes);
  c::each_field(value, [&](const char*, const auto& field, const port::Rule&) { put_field(field, bytes); });
}

}  // namespace

void write_number(std::int64_t number, std::string& bytes) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void write_text(std::string_view text, std::string& bytes) {
  write_number(std::ssize(text), bytes);
  bytes += text;
}

void write_bytes(const Tick& tick, std::string& bytes) { put_value(tick, bytes); }
void write_bytes(const Input& input, std::string& bytes) { put_value(input, bytes); }
void write_bytes(const Command& command, std::string& bytes) { put_value(command, bytes); }
void write_bytes(const Wake& wake, std::string& bytes) {
  put_field(wake.at, bytes);
  put_field(wake.routine, bytes);
}

std::int64_t PortReader::number() {
  std::int64_t value = 0;
  if (rest_.size() < sizeof value) throw damaged_memory();
  std::memcpy(&value, rest_.data(), sizeof value);
  rest_.remove_prefix(sizeof value);
  return value;
}

std::string_view PortReader::text() {
  const std::size_t length = take_length();
  return std::exchange(rest_, rest_.substr(length)).substr(0, length);
}

// Each element takes a byte at least, so a damaged length cannot ask for much memory.
std::size_t PortReader::take_length() {
  const auto length = static_cast<std::size_t>(number());
  if (length > rest_.size()) throw damaged_memory();
  return length;
}

template <class Field>
void PortReader::take_field(Field& field) {
  if constexpr (Is<Field, Point>) {
    for (double* axis : {&field.x, &field.y, &field.z}) *axis = std::bit_cast<double>(number());
  } else if constexpr (Is<Field, Counts>) {
    for (std::int64_t* count : {&field.objects, &field.scripts, &field.colliders, &field.bodies})
      *count = number();
  } else if constexpr (Is<Field, std::string_view>) {
    field = text();
  } else if constexpr (Is<Field, Entries>) {
    std::vector<StateEntry>& entries = lists_.make<StateEntry>(take_length());
    for (StateEntry& entry : entries) entry = take_value<StateEntry>();
    field = entries;
  } else {
    c::decode(number(), field);
  }
}

template <class Value>
Value PortReader::take_value() {
  Value value{};
  if constexpr (Is<Value, Input> || Is<Value, Command>) {
    const std::int64_t kind = number();
    if (kind < 0 || kind >= std::ssize(c::kinds_of<Value>)) throw damaged_memory();
    c::choose(value, kind);
  }
  c::each_field(value, [this](const char*, auto& field, const port::Rule&) { this->take_field(field); });
  return value;
}

Tick PortReader::tick() { return take_value<Tick>(); }
Input PortReader::input() { return take_value<Input>(); }
Command PortReader::command() { return take_value<Command>(); }
Wake PortReader::wake() {
  Wake wake;
  take_field(wake.at);
  take_field(wake.routine);
  return wake;
}

}  // namespace levelsim::foreign
