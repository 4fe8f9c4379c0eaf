#include "sim/log/read/line_reader.h"

#include <fmt/core.h>

#include <utility>

#include "sim/input/text_file.h"

namespace levelsim::logs {

void fail_at(const std::string& file, std::int64_t line, const std::string& cause) {
  throw InputError(fmt::format("{}:{}: {}", file, line, cause));
}

LineReader::LineReader(std::istream& stream, std::string name) : stream_(stream), name_(std::move(name)) {
  refill();
  if (buffer_.starts_with("\x1F\x8B")) {
    throw InputError({name_}, "this is compressed; pipe it through zcat and give - as the log");
  }
  if (buffer_.size() < 2) return;
  // A log starts with an ASCII character, so without a mark its zero byte shows UTF-16.
  const bool is_little = buffer_.starts_with("\xFF\xFE") || (buffer_[0] != 0 && buffer_[1] == 0);
  const bool is_big = buffer_.starts_with("\xFE\xFF") || (buffer_[0] == 0 && buffer_[1] != 0);
  width_ = is_little || is_big ? 2 : 1;
  high_byte_ = is_little ? 1 : 0;
}

void LineReader::fail(const std::string& cause) const { fail_at(name_, number_, cause); }

bool LineReader::refill() {
  constexpr std::size_t block = 65536;
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + block);
  stream_.read(buffer_.data() + kept, block);
  buffer_.resize(kept + static_cast<std::size_t>(stream_.gcount()));
  if (stream_.bad()) throw InputError({name_}, "it could not be read");
  return buffer_.size() > kept;
}

unsigned LineReader::unit_at(std::size_t offset) const {
  const auto byte = [&](std::size_t at) -> unsigned { return static_cast<unsigned char>(buffer_[at]); };
  return width_ == 1 ? byte(offset) : byte(offset + high_byte_) << 8U | byte(offset + 1 - high_byte_);
}

// Past the last whole code unit if the stream ends first.
std::size_t LineReader::find_ending() {
  for (std::size_t at = begin_;;) {
    for (; at + width_ <= buffer_.size(); at += width_) {
      if (const unsigned unit = unit_at(at); unit == '\n' || unit == '\r') return at;
    }
    if (at - begin_ > longest_line) {
      fail_at(name_, number_ + 1, fmt::format("the line is longer than {} MB", longest_line / 1'000'000));
    }
    buffer_.erase(0, begin_);
    at -= begin_;
    begin_ = 0;
    if (!refill()) return at;
  }
}

std::optional<std::string_view> LineReader::next() {
  if (!had_ending_) return std::nullopt;
  std::size_t end = find_ending();
  const auto ends_with = [&](unsigned unit) {
    return end + width_ <= buffer_.size() && unit_at(end) == unit;
  };
  if (after_return_ && end == begin_ && ends_with('\n')) {
    begin_ += width_;
    end = find_ending();
  }
  after_return_ = ends_with('\r');
  had_ending_ = after_return_ || ends_with('\n');
  const std::size_t begin = std::exchange(begin_, end + width_);
  if (!had_ending_) {
    // A crash may leave zeros where the rest should have been, or half of a surrogate pair.
    while (end > begin && (unit_at(end - width_) == 0 || unit_at(end - width_) >> 10U == 0x36)) end -= width_;
    if (end == begin) return std::nullopt;
  }
  ++number_;
  return decode(std::string_view(buffer_).substr(begin, end - begin));
}

std::string_view LineReader::decode(std::string_view bytes) {
  if (width_ == 2) {
    try {
      decoded_ = decode_text(std::string(high_byte_ == 1 ? "\xFF\xFE" : "\xFE\xFF").append(bytes), name_);
    } catch (const InputError&) {
      fail("this is not valid UTF-16 text; write the log as UTF-8");
    }
    return decoded_;
  }
  if (bytes.find('\0') != std::string_view::npos) fail("this holds a zero byte, so it is not a line of text");
  // Files that were joined have a mark at the start of a later line too.
  return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes;
}

}  // namespace levelsim::logs
