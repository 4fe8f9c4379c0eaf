#include "sim/base/unicode.h"

#include <utf8.h>

#include <algorithm>

namespace levelsim {

std::optional<Character> first_character(std::string_view text) {
  constexpr std::size_t longest = 4;
  const char* at = text.data();
  const char* const valid_end = utf8::find_invalid(at, at + std::min(text.size(), longest));
  if (valid_end == at) return std::nullopt;
  const char32_t code = utf8::next(at, valid_end);
  return Character{code, static_cast<std::size_t>(at - text.data())};
}

std::size_t find_invalid_utf8(std::string_view text) { return utf8::find_invalid(text); }

// The library's own replace_invalid drops or throws on a sequence that the end of the text cuts short.
std::string as_valid_utf8(std::string_view text) {
  std::string valid;
  for (std::size_t bad = 0; (bad = find_invalid_utf8(text)) != std::string_view::npos;) {
    valid.append(text.substr(0, bad)).append("\uFFFD");
    text.remove_prefix(bad + 1);
  }
  return valid.append(text);
}

std::size_t control_length(std::string_view text) {
  const std::optional<Character> first = first_character(text);
  const bool is_control = first && (first->code < 0x20 || (first->code >= 0x7F && first->code < 0xA0));
  return is_control ? first->size : 0;
}

}  // namespace levelsim
