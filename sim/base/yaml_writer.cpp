#include "sim/base/yaml_writer.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <stdexcept>

#include "sim/base/escape.h"
#include "sim/base/text.h"
#include "sim/base/unicode.h"

namespace levelsim {
namespace {

// The emitter would put U+FFFD in place of stray bytes and of Unicode's noncharacters.
bool survives_as_yaml_text(std::string_view text) {
  while (const std::optional<Character> first = first_character(text)) {
    if ((first->code & 0xFFFEU) == 0xFFFE || (first->code >= 0xFDD0 && first->code <= 0xFDEF)) return false;
    text.remove_prefix(first->size);
  }
  return text.empty();
}

// Whether a reader could take the bare text for a number, a flag or syntax.
bool looks_like_other_yaml(std::string_view text) {
  constexpr std::array<std::string_view, 8> words{"true", "false", "yes", "no", "on", "off", "null", "<<"};
  const auto is_text = [&](std::string_view word) { return equal_ignoring_case(text, word); };
  return text.find_first_not_of("0123456789+-._eExXo") == std::string_view::npos ||
         text.find_first_of(":?") != std::string_view::npos || text.starts_with("---") ||
         text.starts_with("... ") || std::ranges::any_of(words, is_text);
}

}  // namespace

YAML::Emitter& operator<<(YAML::Emitter& emitter, YamlText value) {
  const std::string text(value.text);
  if (!survives_as_yaml_text(text)) {
    return emitter << YAML::Binary(reinterpret_cast<const unsigned char*>(text.data()), text.size());
  }
  if (printable(text) != text) return emitter << YAML::DoubleQuoted << YAML::EscapeNonAscii << text;
  if (looks_like_other_yaml(text)) emitter << YAML::DoubleQuoted;
  return emitter << text;
}

std::string to_yaml(std::string_view text) {
  YAML::Emitter emitter;
  emitter << YAML::Flow << YAML::BeginSeq << YamlText{text} << YAML::EndSeq;
  return {emitter.c_str() + 1, emitter.size() - 2};
}

std::string yaml_comment_line(std::string_view text) { return "# " + printable(text) + "\n"; }

std::string emitted_text(const YAML::Emitter& emitter) {
  if (!emitter.good()) throw std::logic_error("YAML was emitted out of order: " + emitter.GetLastError());
  std::string text(emitter.c_str(), emitter.size());
  if (!text.ends_with('\n')) text += '\n';
  return text;
}

}  // namespace levelsim
