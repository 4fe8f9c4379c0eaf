#include "sim/input/import/shared/base64.h"

namespace levelsim {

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
