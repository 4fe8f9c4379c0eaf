#pragma once

#include <string_view>

namespace levelsim {

// Parsers of YAML and JSON take up to 240 bytes for each open bracket, so absurd nesting is looked for in the
// bare text. Quotes and comments can hardly hold this many stray brackets.
inline constexpr std::size_t max_unclosed_brackets = 10'000;

struct Brackets {
  std::size_t opened = 0;
  int line_of_excess = 0;  // where too many are unclosed, and counting stopped; or 0
};

inline Brackets count_brackets(std::string_view text) {
  std::size_t opened = 0, unclosed = 0;
  int line = 1;
  for (const char letter : text) {
    if (letter == '\n') ++line;
    if ((letter == ']' || letter == '}') && unclosed > 0) --unclosed;
    if (letter != '[' && letter != '{') continue;
    ++opened;
    if (++unclosed > max_unclosed_brackets) return {opened, line};
  }
  return {opened, 0};
}

}  // namespace levelsim
