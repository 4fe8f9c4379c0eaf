#include "sim/command/replay/yaml_text.h"

#include <fmt/format.h>

#include "sim/input/units.h"
#include "sim/report/escape.h"

namespace levelsim {
namespace {

bool needs_no_quotes(std::string_view text) {
  constexpr std::string_view initials = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._/";
  constexpr std::string_view specials = ":#\"'\\";
  return !text.empty() && initials.find(text.front()) != std::string_view::npos && text.back() != ' ' &&
         text.find_first_of(specials) == std::string_view::npos && printable(text) == text &&
         !equal_ignoring_case(text, "null");
}

}  // namespace

std::string yaml_scalar(std::string_view text) {
  if (needs_no_quotes(text)) return std::string(text);
  std::string quoted = "\"", line;
  const auto end_line = [&] {
    for (const char letter : printable(line)) {
      if (letter == '"' || letter == '\\') quoted += '\\';
      quoted += letter;
    }
    line.clear();
  };
  for (const char letter : text) {
    if (letter == '\n' || letter == '\t' || letter == '\r') {
      end_line();
      quoted += fmt::format("\\x{:02x}", static_cast<int>(letter));
    } else {
      line += letter;
    }
  }
  end_line();
  return quoted + "\"";
}

}  // namespace levelsim
