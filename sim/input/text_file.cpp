#include "sim/input/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

namespace levelsim {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

unsigned byte_at(std::string_view bytes, std::size_t index) {
  return index < bytes.size() ? static_cast<unsigned char>(bytes[index]) : 0U;
}

void append_utf8(std::string& text, unsigned code) {
  const unsigned following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<unsigned, 4> lead{0, 0xC0, 0xE0, 0xF0};
  text += static_cast<char>(lead[following] | code >> (6 * following));
  for (unsigned i = following; i-- > 0;) text += static_cast<char>(0x80U | (code >> (6 * i) & 0x3FU));
}

enum class Encoding : std::uint8_t { utf8, utf16_little, utf16_big };

// Without a mark, UTF-16 shows by the zero in each of its ASCII characters, mostly on one side.
Encoding encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return Encoding::utf16_little;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::utf16_big;
  const std::string_view head = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < head.size(); ++i) zeros[i % 2] += head[i] == 0 ? 1 : 0;
  if (std::max(zeros[0], zeros[1]) * 10 <= head.size()) return Encoding::utf8;
  return zeros[1] > zeros[0] ? Encoding::utf16_little : Encoding::utf16_big;
}

std::string from_utf16(std::string_view bytes, Encoding encoding, const std::string& name) {
  const std::size_t high = encoding == Encoding::utf16_little ? 1 : 0;
  const auto unit = [&](std::size_t at) {
    return byte_at(bytes, at + high) << 8U | byte_at(bytes, at + 1 - high);
  };
  const auto is_half = [](unsigned code, unsigned first) { return code >= first && code < first + 0x400; };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    unsigned code = unit(at);
    if (is_half(code, 0xD800) && is_half(unit(at + 2), 0xDC00)) {
      at += 2;
      code = 0x10000 + ((code - 0xD800) << 10U) + (unit(at) - 0xDC00);
    }
    if (at + 1 >= bytes.size() || is_half(code, 0xD800) || is_half(code, 0xDC00)) {
      throw InputError({name, line_at(text, text.size())},
                       "this is not valid UTF-16; save the file as UTF-8");
    }
    append_utf8(text, code);
  }
  return text;
}

// The bytes in the first character, or 0 if it is cut short, overlong or out of range.
std::size_t utf8_length(std::string_view text) {
  const unsigned lead = byte_at(text, 0);
  if (lead < 0x80) return 1;
  if (lead < 0xC2 || lead > 0xF4) return 0;
  const unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (byte_at(text, 1) < low || byte_at(text, 1) > high) return 0;
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  for (std::size_t i = 2; i < length; ++i) {
    if ((byte_at(text, i) & 0xC0U) != 0x80) return 0;
  }
  return length;
}

std::string from_utf8(std::string_view rest, const std::string& name) {
  std::string text;
  text.reserve(rest.size());
  const auto here = [&] { return Location{name, line_at(text, text.size())}; };
  const auto is_plain = [](char byte) { return (byte >= ' ' && byte <= '~') || byte == '\n'; };
  while (!rest.empty()) {
    if (const auto plain = std::ranges::find_if_not(rest, is_plain) - rest.begin(); plain > 0) {
      text.append(rest.data(), plain);
      rest.remove_prefix(plain);
      continue;
    }
    std::size_t length = utf8_length(rest);
    if (length == 0) {
      throw InputError(
          here(), fmt::format("byte 0x{:02X} is not valid UTF-8; save the file as UTF-8", byte_at(rest, 0)));
    }
    if (rest[0] == 0) throw InputError(here(), "this holds a zero byte, so it is not UTF-8 or UTF-16 text");
    // Files that were joined have a mark at the start of a later line too.
    const bool is_mark = length == 3 && rest.starts_with(utf8_mark) && (text.empty() || text.back() == '\n');
    if (rest[0] == '\r') {
      text += '\n';
      if (rest.starts_with("\r\n")) length = 2;
    } else if (!is_mark) {
      text.append(rest.data(), length);
    }
    rest.remove_prefix(length);
  }
  return text;
}

bool has_utf8_beyond_ascii(std::string_view bytes) {
  for (; !bytes.empty(); bytes.remove_prefix(1)) {
    if (byte_at(bytes, 0) >= 0x80) return utf8_length(bytes) != 0;
  }
  return false;
}

std::string from_windows_1252(std::string_view bytes) {
  // Elsewhere it is the same as Unicode.
  constexpr std::u16string_view from_0x80 = u"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const unsigned code = byte_at(bytes, at);
    append_utf8(text, code >= 0x80 && code < 0xA0 ? from_0x80[code - 0x80] : code);
  }
  return text;
}

std::string read_bytes(const std::string& path) {
  const auto unreadable = [&] {
    const char* reason = errno == ENOENT   ? "there is no such file"
                         : errno == EISDIR ? "this is a folder, not a file"
                                           : std::strerror(errno);
    return InputError({path}, reason);
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), &std::fclose);
  if (!file) throw unreadable();
  const auto limit = [&](std::size_t size) {
    if (size <= max_text_file_size) return;
    throw InputError({path}, fmt::format("the file is larger than {} MB", max_text_file_size / 1'000'000));
  };
  // A pipe has no size, so the limit is also kept while reading.
  std::error_code no_size;
  if (const std::size_t size = std::filesystem::file_size(path, no_size); !no_size) limit(size);
  std::string bytes;
  std::array<char, 65536> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    limit(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) throw unreadable();
  return bytes;
}

}  // namespace

std::string read_text_file(const std::string& path) { return decode_text(read_bytes(path), path); }

std::string read_table_file(const std::string& path) {
  const std::string bytes = read_bytes(path);
  const bool is_unicode = encoding_of(bytes) != Encoding::utf8 || has_utf8_beyond_ascii(bytes);
  return is_unicode ? decode_text(bytes, path) : decode_text(from_windows_1252(bytes), path);
}

bool is_lfs_pointer(std::string_view head) { return head.starts_with("version https://git-lfs."); }

std::string decode_text(std::string_view bytes, const std::string& name) {
  if (is_lfs_pointer(bytes)) {
    throw InputError({name}, "this is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  const Encoding encoding = encoding_of(bytes);
  if (encoding == Encoding::utf8) return from_utf8(bytes, name);
  return from_utf8(from_utf16(bytes, encoding, name), name);
}

std::size_t control_length(std::string_view text) {
  const unsigned first = byte_at(text, 0);
  if (first == 0xC2 && byte_at(text, 1) < 0xA0) return 2;
  return !text.empty() && (first < 0x20 || first == 0x7F) ? 1 : 0;
}

int line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace levelsim
