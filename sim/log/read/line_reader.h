#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

namespace levelsim::logs {

// Splits a stream of any length into lines. It may be UTF-8 or UTF-16, with any line ending.
class LineReader {
 public:
  static constexpr std::size_t longest_line = 32'000'000;  // bytes

  // `name` is what errors call the stream.
  LineReader(std::istream& stream, std::string name);

  // In UTF-8, without a byte-order mark. It lasts until the next call.
  std::optional<std::string_view> next();

  const std::string& name() const { return name_; }
  // Of the latest line, from 1.
  std::int64_t number() const { return number_; }
  // Only the last line of a stream can lack an ending.
  bool had_ending() const { return had_ending_; }
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  bool refill();
  unsigned unit_at(std::size_t offset) const;
  std::size_t find_ending();
  std::string_view decode(std::string_view bytes);

  std::istream& stream_;
  std::string name_, buffer_, decoded_;
  std::size_t begin_ = 0;                  // of the next line in the buffer
  std::size_t width_ = 1, high_byte_ = 0;  // of a code unit
  std::int64_t number_ = 0;
  bool had_ending_ = true, after_return_ = false;
};

// An InputError's text, for a line that may lie beyond the range of a Location.
[[noreturn]] void fail_at(const std::string& file, std::int64_t line, const std::string& cause);

}  // namespace levelsim::logs
