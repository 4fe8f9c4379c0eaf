#include "sim/import/godot/sections.h"

#include <algorithm>

#include "sim/base/text_file.h"
#include "sim/base/unit_text.h"
#include "sim/import/shared/text_values.h"

namespace levelsim::godot {
namespace {

class SectionScanner {
 public:
  SectionScanner(std::string_view text, const std::string& path) : text_(text), path_(path) {}

  std::vector<Section> scan() {
    std::vector<Section> sections(1);
    while (skip(" \t\n")) {
      if (text_.substr(at_).starts_with("<<<<<<<")) fail(at_, "this is an unresolved merge conflict");
      if (text_[at_] == ';' || text_[at_] == '#') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (text_[at_] == '[') {
        sections.push_back(header());
      } else {
        sections.back().properties.push_back(entry("\n;"));
      }
    }
    return sections;
  }

 private:
  [[noreturn]] void fail(std::size_t at, const char* cause) const {
    throw InputError({path_, line_at(text_, at)}, cause);
  }

  // False at the end of the text.
  bool skip(std::string_view blanks) {
    at_ = std::min(text_.find_first_not_of(blanks, at_), text_.size());
    return at_ < text_.size();
  }

  Section header() {
    const std::size_t start = at_++;
    Section section{.tag = until(" \t\n]")};
    while (skip(" \t\n") && text_[at_] != ']') section.attributes.push_back(entry(" \t\n]"));
    if (at_++ == text_.size()) fail(start, "this header is never closed");
    return section;
  }

  Entry entry(std::string_view ends) {
    const std::size_t start = at_;
    const std::string_view key = until("=\n");
    if (at_ == text_.size() || text_[at_++] != '=')
      fail(start, "this is neither a [header] nor a key = value");
    skip(" \t");
    return {key, until(ends)};
  }

  // Up to the first of `ends` outside quotes and brackets.
  std::string_view until(std::string_view ends) {
    const std::size_t start = at_;
    std::size_t depth = 0;
    for (; at_ < text_.size(); ++at_) {
      const char letter = text_[at_];
      if (depth == 0 && ends.find(letter) != ends.npos) break;
      if (letter == '"') skip_string();
      if (letter == '(' || letter == '[' || letter == '{') ++depth;
      if ((letter == ')' || letter == ']' || letter == '}') && depth > 0) --depth;
    }
    if (depth > 0) fail(start, "a bracket opens here and is never closed");
    return trim_spaces(text_.substr(start, at_ - start));
  }

  void skip_string() {
    const std::size_t start = at_++;
    while (at_ < text_.size() && text_[at_] != '"') at_ += text_[at_] == '\\' ? 2 : 1;
    if (at_ >= text_.size()) fail(start, "a quote opens here and is never closed");
  }

  std::string_view text_;
  const std::string& path_;
  std::size_t at_ = 0;
};

std::string_view value_among(const std::vector<Entry>& entries, std::string_view key) {
  const auto found = std::ranges::find(entries, key, &Entry::first);
  return found == entries.end() ? std::string_view() : found->second;
}

}  // namespace

std::string_view Section::attribute(std::string_view key) const { return value_among(attributes, key); }

std::string_view Section::property(std::string_view key) const { return value_among(properties, key); }

std::vector<Section> split_sections(std::string_view text, const std::string& path) {
  return SectionScanner(text, path).scan();
}

std::string unquoted(std::string_view value) {
  if (value.size() < 2 || value.front() != '"' || value.back() != '"') return std::string(value);
  std::string text;
  for (std::size_t at = 1; at + 1 < value.size(); ++at) text += value[value[at] == '\\' ? ++at : at];
  return text;
}

std::string resource_id(std::string_view value, std::string_view kind) {
  if (!value.starts_with(kind) || !value.ends_with(')')) return "";
  value.remove_suffix(1);
  return unquoted(trim_spaces(value.substr(value.find('(') + 1)));
}

std::vector<std::string_view> quoted_texts(std::string_view value) {
  std::vector<std::string_view> texts;
  for (std::size_t open = value.find('"'); open != value.npos;) {
    std::size_t close = open + 1;
    while (close < value.size() && value[close] != '"') close += value[close] == '\\' ? 2 : 1;
    texts.push_back(value.substr(open + 1, close - open - 1));
    open = value.find('"', close + 1);
  }
  return texts;
}

std::optional<Point> vector_in(std::string_view value) {
  const std::vector<double> numbers = numbers_in(value);
  if (numbers.size() != 2 && numbers.size() != 3) return std::nullopt;
  return Point{numbers[0], numbers[1], numbers.size() == 3 ? numbers[2] : 0};
}

double number_or(std::string_view value, double fallback) {
  const std::vector<double> numbers = numbers_in(value);
  return numbers.size() == 1 ? numbers[0] : fallback;
}

}  // namespace levelsim::godot
