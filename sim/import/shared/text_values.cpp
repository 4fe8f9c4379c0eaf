#include "sim/import/shared/text_values.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace levelsim {

std::vector<double> numbers_in(std::string_view text) {
  constexpr std::string_view gaps = " \t\n,:(){}[]";
  std::vector<double> numbers;
  for (std::size_t at = text.find_first_not_of(gaps); at != text.npos;
       at = text.find_first_not_of(gaps, at)) {
    const std::size_t end = std::min(text.find_first_of(gaps, at), text.size());
    double value = 0;
    const auto [stop, error] = std::from_chars(text.data() + at, text.data() + end, value);
    if (error == std::errc() && stop == text.data() + end && std::isfinite(value)) numbers.push_back(value);
    at = end;
  }
  return numbers;
}

std::optional<std::string> from_base64(std::string_view text) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string bytes;
  unsigned held = 0, bits = 0;
  for (const char letter : text) {
    if (letter == '=' || letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t') continue;
    const std::size_t value = alphabet.find(letter);
    if (value == alphabet.npos) return std::nullopt;
    held = held << 6U | static_cast<unsigned>(value);
    bits += 6;
    if (bits < 8) continue;
    bits -= 8;
    bytes += static_cast<char>(held >> bits & 0xFFU);
  }
  return bytes;
}

}  // namespace levelsim
