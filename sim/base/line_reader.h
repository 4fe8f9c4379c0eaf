#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

#include "sim/base/encoding.h"

namespace levelsim {

// Splits a stream of any length into lines, with any line ending. Throws InputError.
class LineReader {
 public:
  static constexpr std::size_t longest_line = 32'000'000;  // bytes

  // `name` is what errors call the stream. `encoding` is the value of --encoding, if the command has that
  // option. A byte-order mark overrules it.
  LineReader(std::istream& stream, std::string name, const std::optional<std::string>& encoding = {});

  // In UTF-8, without a byte-order mark. It lasts until the next call. A last line that a crash has cut off
  // may end in the middle of a character.
  std::optional<std::string_view> next();

  const std::string& name() const { return name_; }
  // Of the latest line, from 1.
  std::int64_t number() const { return number_; }
  // Only the last line of a stream can lack an ending.
  bool had_ending() const { return had_ending_; }
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  bool read_block(std::string& into);
  bool refill();
  std::size_t find_ending();
  void check_text(std::string_view line) const;

  std::istream& stream_;
  std::string name_, encoding_;
  std::string_view advice_;
  std::optional<Utf8Converter> converter_;
  std::string unconverted_, buffer_;
  std::size_t begin_ = 0;  // of the next line in the buffer
  std::int64_t number_ = 0;
  bool had_ending_ = true, after_return_ = false;
};

// Throws an InputError, for a line that may lie beyond the range of a Location.
[[noreturn]] void fail_at(const std::string& file, std::int64_t line, const std::string& cause);

}  // namespace levelsim
