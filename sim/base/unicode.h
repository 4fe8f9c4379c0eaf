#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace levelsim {

inline constexpr std::string_view utf8_byte_order_mark = "\xEF\xBB\xBF";

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  // in bytes of UTF-8
};

// Empty if `text` is empty or does not start with valid UTF-8.
std::optional<Character> first_character(std::string_view text);
// The offset of the first byte that is not valid UTF-8, or npos.
std::size_t find_invalid_utf8(std::string_view text);
// Each invalid byte becomes U+FFFD.
std::string as_valid_utf8(std::string_view text);

// The bytes in the control character that `text` starts with, or 0 if it starts with none.
std::size_t control_length(std::string_view text);

}  // namespace levelsim
