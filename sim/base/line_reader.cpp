#include "sim/base/line_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "sim/base/input_error.h"
#include "sim/base/unicode.h"

namespace levelsim {

void fail_at(const std::string& file, std::int64_t line, const std::string& cause) {
  if (line > INT_MAX) throw InputError({fmt::format("{}:{}", file, line)}, cause);
  throw InputError({file, static_cast<int>(line)}, cause);
}

LineReader::LineReader(std::istream& stream, std::string name, const std::optional<std::string>& encoding)
    : stream_(stream), name_(std::move(name)), advice_(encoding_advice(encoding.has_value())) {
  read_block(buffer_);
  if (buffer_.starts_with("\x1F\x8B")) {
    throw InputError({name_}, "this is compressed; pipe it through zcat and give - as the log");
  }
  encoding_ = encoding_of_file(buffer_, encoding.value_or(""));
  if (encoding_.empty()) return;
  converter_.emplace(encoding_);
  unconverted_.swap(buffer_);
}

void LineReader::fail(const std::string& cause) const { fail_at(name_, number_, cause); }

bool LineReader::read_block(std::string& into) {
  constexpr std::size_t block = 65536;
  const std::size_t kept = into.size();
  into.resize(kept + block);
  stream_.read(into.data() + kept, block);
  into.resize(kept + static_cast<std::size_t>(stream_.gcount()));
  if (stream_.bad()) throw InputError({name_}, "it could not be read");
  return into.size() > kept;
}

// Returns false at the end of the stream.
bool LineReader::refill() {
  if (!converter_) return read_block(buffer_);
  const bool has_read = read_block(unconverted_);
  const std::size_t kept = buffer_.size();
  std::string_view rest = unconverted_;
  const bool is_valid = converter_->convert(rest, buffer_);
  unconverted_.erase(0, unconverted_.size() - rest.size());
  // The lines before an invalid character are handed out first, so that the error has the right line.
  if (buffer_.size() > kept) return true;
  if (!is_valid) fail_at(name_, number_ + 1, fmt::format("this is not valid {}; {}", encoding_, advice_));
  return has_read;
}

// The end of the buffer if the stream ends first.
std::size_t LineReader::find_ending() {
  for (std::size_t at = begin_;;) {
    while (at < buffer_.size() && buffer_[at] != '\n' && buffer_[at] != '\r') ++at;
    if (at < buffer_.size()) return at;
    if (at - begin_ > longest_line) {
      fail_at(name_, number_ + 1, fmt::format("the line is longer than {} MB", longest_line / 1'000'000));
    }
    buffer_.erase(0, begin_);
    at -= std::exchange(begin_, 0);
    if (!refill()) return at;
  }
}

std::optional<std::string_view> LineReader::next() {
  if (!had_ending_) return std::nullopt;
  std::size_t end = find_ending();
  if (after_return_ && end == begin_ && buffer_[end] == '\n') {
    ++begin_;
    end = find_ending();
  }
  after_return_ = buffer_[end] == '\r';
  had_ending_ = end < buffer_.size();
  std::string_view line = std::string_view(buffer_).substr(begin_, end - begin_);
  begin_ = end + 1;
  if (!had_ending_) {
    // A crash may leave zeros where the rest should have been.
    line = line.substr(0, line.find_last_not_of('\0') + 1);
    if (line.empty()) return std::nullopt;
  }
  ++number_;
  check_text(line);
  // Files that were joined have a mark at the start of a later line too.
  return line.starts_with(utf8_byte_order_mark) ? line.substr(utf8_byte_order_mark.size()) : line;
}

void LineReader::check_text(std::string_view line) const {
  constexpr std::size_t longest_character = 4;
  const std::optional<TextFault> fault = find_text_fault(line);
  const bool is_only_cut = fault && !had_ending_ && line.size() - fault->offset < longest_character;
  if (fault && !is_only_cut) fail(fmt::format("{}; {}", fault->cause, advice_));
}

}  // namespace levelsim
