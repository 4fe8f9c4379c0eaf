#include "sim/import/unity/documents.h"

#include <algorithm>
#include <charconv>

#include "sim/base/text_file.h"
#include "sim/base/yaml_reader.h"

namespace levelsim::unity {
namespace {

std::string_view after_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \n"), text.size()));
}

std::string_view first_line(std::string_view text) { return text.substr(0, text.find('\n')); }

// Some tools write ids without a sign.
bool read_id(std::string_view text, FileId& id) {
  const char* end = text.data() + text.size();
  if (text.starts_with('-')) return std::from_chars(text.data(), end, id).ec == std::errc();
  std::uint64_t bits = 0;
  const bool read = std::from_chars(text.data(), end, bits).ec == std::errc();
  id = static_cast<FileId>(bits);
  return read;
}

}  // namespace

bool is_text_asset(std::string_view head) {
  const bool is_utf16 = head.starts_with("\xFF\xFE%") || head.starts_with(std::string_view("\xFE\xFF\0%", 4));
  return is_utf16 || head.find("%YAML") != head.npos || head.find("--- !u!") != head.npos;
}

std::vector<Document> split_documents(std::string_view text, const std::string& path) {
  constexpr std::string_view separator = "\n--- !u!";
  const auto fail = [&](std::size_t at, const char* cause) {
    throw InputError({path, line_at(text, at)}, cause);
  };
  if (const std::size_t at = text.find("\n<<<<<<< "); at != text.npos)
    fail(at + 1, "this is an unresolved merge conflict");
  std::size_t start = text.starts_with(separator.substr(1)) ? 0 : text.find(separator);
  if (start == text.npos) throw InputError({path}, "this holds no Unity objects");
  std::vector<Document> documents;
  while (start < text.size()) {
    const std::size_t end = std::min(text.find(separator, start + 1), text.size());
    std::string_view rest = text.substr(start + 1, end - start - 1);
    const std::string_view header = first_line(rest);
    rest = after_blanks(rest.substr(header.size()));
    Document document{.stripped = header.find(" stripped") != header.npos, .body = rest};
    const std::size_t anchor = header.find('&'), colon = first_line(rest).find(':');
    if (anchor == header.npos || !read_id(header.substr(anchor + 1), document.id))
      fail(start + 1, "this object has no id");
    if (colon == rest.npos) fail(start + 1, "this object has no type, so the file is cut short or damaged");
    document.type = rest.substr(0, colon);
    documents.push_back(document);
    start = end;
  }
  const std::string_view last_line = text.substr(text.rfind('\n') + 1);
  if (std::ranges::count(last_line, '{') > std::ranges::count(last_line, '}'))
    fail(text.size(), "the file is cut short");
  return documents;
}

std::string_view field(std::string_view block, std::string_view key, std::size_t depth) {
  const std::size_t indent = 2 * depth;
  const std::string opening = "\n" + std::string(indent, ' ') + std::string(key) + ":";
  const std::size_t at = block.find(opening);
  if (at == block.npos) return {};
  block.remove_prefix(at + opening.size());
  std::size_t end = block.find('\n');
  for (; end != block.npos; end = block.find('\n', end + 1)) {
    const std::size_t first = block.find_first_not_of(' ', end + 1);
    if (first == block.npos) break;
    const std::size_t spaces = first - end - 1;
    // A quoted text that ends in a line break has its closing quote in the first column.
    const bool is_text = block[first] == '\n' || block[first] == '\'' || block[first] == '"';
    if (!is_text && (spaces < indent || (spaces == indent && block[first] != '-'))) break;
  }
  return block.substr(0, end);
}

std::vector<std::string_view> items(std::string_view list) {
  const std::size_t line = list.find('\n'), dash = list.find_first_not_of(' ', line + 1);
  if (line == list.npos || dash == list.npos || list[dash] != '-') return {};
  const std::string_view opening = list.substr(line, dash + 1 - line);
  std::vector<std::string_view> found;
  for (std::size_t at = line; at != list.npos;) {
    const std::size_t start = at + opening.size();
    at = list.find(opening, start);
    found.push_back(list.substr(start, at - start));
  }
  return found;
}

Reference reference_in(std::string_view text) {
  text = text.substr(0, text.find('}'));
  Reference reference;
  if (const std::size_t at = text.find("fileID:"); at != text.npos)
    read_id(after_blanks(text.substr(at + 7)), reference.id);
  if (const std::size_t at = text.find("guid:"); at != text.npos)
    reference.guid = leading_guid(text.substr(at + 5));
  return reference;
}

FileId file_id_in(std::string_view text) {
  FileId id = 0;
  read_id(text, id);
  return id;
}

std::size_t quoted_length(std::string_view text) {
  if (!text.starts_with('"') && !text.starts_with('\'')) return 0;
  const std::string_view escape = text[0] == '"' ? "\\" : "''";
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text.substr(at).starts_with(escape)) {
      ++at;
    } else if (text[at] == text[0]) {
      return at + 1;
    }
  }
  return 0;
}

std::string_view leading_guid(std::string_view text) {
  constexpr std::size_t length = 32;
  text = after_blanks(text).substr(0, 2 * length);
  text = text.substr(0, text.find_first_of(",} \r\n"));
  return text.ends_with(':') ? std::string_view() : text;
}

std::string scalar(std::string_view value) {
  value = after_blanks(value);
  if (const std::size_t length = quoted_length(value); length > 0) {
    const std::string_view inside = value.substr(1, length - 2);
    if (inside.find_first_of("\\'\n") == inside.npos) return std::string(inside);
    // Unity escapes whatever is not ASCII, and this much is plain YAML.
    try {
      return parse_document(std::string(value.substr(0, length)), {}).text;
    } catch (const InputError&) {
      return std::string(inside);
    }
  }
  std::string text;
  while (!(value = after_blanks(value)).empty()) {
    const std::string_view line = first_line(value);
    text.append(text.empty() ? "" : " ").append(line.substr(0, line.find_last_not_of(' ') + 1));
    value.remove_prefix(line.size());
  }
  return text;
}

}  // namespace levelsim::unity
