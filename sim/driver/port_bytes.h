#pragma once

// Ticks, inputs, commands and wakes as bytes with no pointers, for another process of this program.
// A value is its kind, if it has kinds, and then its fields in the order of levelsim/port.h. A number takes
// eight bytes in the machine's order, and text and lists start with their length.

#include <string>

#include "levelsim/c/convert.h"

namespace levelsim::foreign {

// Each of these appends to `bytes`.
void write_number(std::int64_t number, std::string& bytes);
void write_text(std::string_view text, std::string& bytes);
void write_bytes(const Tick& tick, std::string& bytes);
void write_bytes(const Input& input, std::string& bytes);
void write_bytes(const Command& command, std::string& bytes);
void write_bytes(const Wake& wake, std::string& bytes);

// Reads values in the order in which they were written. Their text points into the bytes, and their lists
// into the reader. Bytes that end early or name no kind throw Failure. Ranges are not checked.
class PortReader {
 public:
  explicit PortReader(std::string_view bytes) : rest_(bytes) {}

  bool is_at_end() const { return rest_.empty(); }
  std::int64_t number();
  std::string_view text();
  Tick tick();
  Input input();
  Command command();
  Wake wake();

 private:
  template <class Value>
  Value take_value();
  template <class Field>
  void take_field(Field& field);
  std::size_t take_length();

  std::string_view rest_;
  c::Storage lists_;
};

}  // namespace levelsim::foreign
