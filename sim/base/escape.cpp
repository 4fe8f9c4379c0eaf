#include "sim/base/escape.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "sim/base/unicode.h"

namespace levelsim {
namespace {

bool is_alphanumeric(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; }

// Controls, what XML forbids, and the marks that reorder or break the text around them.
bool is_unprintable(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xfffe || code == 0xffff;
}

// The bytes of the printable character that `text` starts with; 0 if it starts with anything else.
std::size_t printable_length(std::string_view text) {
  const std::optional<Character> first = first_character(text);
  return first && !is_unprintable(first->code) ? first->size : 0;
}

std::string replaced(std::string_view text, char old, std::string_view with) {
  std::string result;
  for (const char letter : text) result += letter == old ? with : std::string_view(&letter, 1);
  return result;
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) return std::string(word);
  if (printable(word) == word) return "'" + replaced(word, '\'', "'\\''") + "'";
  return "$'" + printable(replaced(replaced(word, '\\', "\\\\"), '\'', "\\'")) + "'";
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length > 0) {
      result += text.substr(0, length);
    } else if (text.front() == '\n' || text.front() == '\t') {
      result += text.front() == '\n' ? "\\n" : "\\t";
    } else {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string printable_lines(std::string_view text) {
  std::string result;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    result += printable(text.substr(0, end)) + '\n';
    text.remove_prefix(end + 1);
  }
  return result + printable(text);
}

std::string xml_text(std::string_view text) {
  std::string result = replaced(printable(text), '&', "&amp;");
  return replaced(replaced(replaced(result, '<', "&lt;"), '>', "&gt;"), '"', "&quot;");
}

std::string json_text(std::string_view text) {
  std::string result = "\"";
  for (const char letter : printable(text)) {
    if (letter == '"' || letter == '\\') result += '\\';
    result += letter == '<' ? "\\u003c" : letter == '>' ? "\\u003e" : std::string_view(&letter, 1);
  }
  return result + '"';
}

std::string markdown_text(std::string_view text) {
  const std::string plain = printable(text);
  std::string result;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    const char letter = plain[i], before = i > 0 ? plain[i - 1] : ' ', after = plain[i + 1];
    const bool is_markup = std::string_view("\\`*[]|~#$").find(letter) != std::string_view::npos ||
                           (letter == '_' && !(is_alphanumeric(before) && is_alphanumeric(after)));
    // Addresses, mentions and emoji are looked for after escapes are undone, so only a comment breaks them.
    const bool starts_link = letter == '@' || (letter == ':' && after != ' ' && after != '\0') ||
                             (letter == '.' && (before == 'w' || before == 'W'));
    if (is_markup) result += '\\';
    if (starts_link) result += "<!-- -->";
    result += letter == '<'   ? "&lt;"
              : letter == '>' ? "&gt;"
              : letter == '&' ? "&amp;"
                              : std::string_view(&letter, 1);
  }
  return result;
}

// A runner takes "::" at the start of a line, after any blanks, and "##[" anywhere.
std::string without_workflow_commands(std::string_view lines) {
  std::string result;
  bool at_start = true;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string_view rest = lines.substr(i);
    const bool is_command = (at_start && rest.starts_with("::")) || rest.starts_with("##[");
    result += is_command ? fmt::format("\\x{:02x}", static_cast<int>(lines[i])) : std::string(1, lines[i]);
    at_start =
        lines[i] == '\n' || (at_start && (lines[i] == ' ' || static_cast<unsigned char>(lines[i]) >= 0x80));
  }
  return result;
}

// {fmt} knows which characters take two columns, and tells only by how it pads.
std::size_t text_width(std::string_view text) {
  const std::size_t room = 2 * text.size() + 1;
  return room - (fmt::formatted_size("{:<{}}", text, room) - text.size());
}

std::string shell_command(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
  return line;
}

}  // namespace levelsim
