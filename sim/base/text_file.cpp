#include "sim/base/text_file.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

namespace levelsim {
namespace {

constexpr std::string_view save_as_utf8 = "save the file as UTF-8";
constexpr std::string_view save_or_name_encoding =
    "save the file as UTF-8, or name its encoding, as in --encoding windows-1252";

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

using Converter = std::unique_ptr<void, int (*)(iconv_t)>;

Converter open_converter(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError({"--encoding"},
                     fmt::format("unknown encoding '{}'; `iconv --list` names them", encoding));
  }
  return {converter, &iconv_close};
}

// Every line ending becomes "\n". Files that were joined have a byte-order mark on a later line too.
std::string with_plain_lines(std::string_view rest) {
  std::string text;
  text.reserve(rest.size());
  while (!rest.empty()) {
    while (rest.starts_with(utf8_byte_order_mark)) rest.remove_prefix(utf8_byte_order_mark.size());
    const auto end = std::ranges::find_if(rest, [](char byte) { return byte == '\n' || byte == '\r'; });
    text.append(rest.begin(), end);
    rest = {end, rest.end()};
    if (rest.empty()) break;
    text += '\n';
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : 1);
  }
  return text;
}

[[noreturn]] void fail_after(std::string_view good_text, const std::string& name, std::string_view cause,
                             std::string_view advice) {
  const std::string lines = with_plain_lines(good_text);
  throw InputError({name, line_at(lines, lines.size())}, fmt::format("{}; {}", cause, advice));
}

std::string convert_to_utf8(std::string_view bytes, const std::string& encoding, const std::string& name,
                            std::string_view advice) {
  const Converter converter = open_converter(encoding);
  std::string text;
  std::array<char, 65536> block{};
  char* in = const_cast<char*>(bytes.data());  // iconv only reads it
  std::size_t in_left = bytes.size();
  // A last call without input flushes the letter that some converters hold back to join with an accent.
  for (bool is_last = false; !is_last;) {
    is_last = in_left == 0;
    char* out = block.data();
    std::size_t out_left = block.size();
    const bool failed =
        iconv(converter.get(), is_last ? nullptr : &in, &in_left, &out, &out_left) == SIZE_MAX &&
        errno != E2BIG;
    text.append(block.data(), out);
    if (failed) fail_after(text, name, "this is not valid " + encoding, advice);
  }
  return text;
}

std::string decode_with(std::string_view bytes, const std::string& name, std::string encoding,
                        std::string_view advice) {
  if (is_lfs_pointer(bytes)) {
    throw InputError({name}, "this is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  if (bytes.starts_with(utf8_byte_order_mark)) encoding.clear();
  const bool is_marked = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  if (is_marked && !bytes.starts_with(std::string_view("\xFF\xFE\0\0", 4))) encoding = "UTF-16";
  std::string converted;
  if (!encoding.empty()) bytes = converted = convert_to_utf8(bytes, encoding, name, advice);

  const std::size_t zero = bytes.find('\0');
  if (const std::size_t bad = find_invalid_utf8(bytes); bad < zero) {
    fail_after(bytes.substr(0, bad), name,
               fmt::format("byte 0x{:02X} is not valid UTF-8", static_cast<unsigned char>(bytes[bad])),
               advice);
  }
  if (zero != std::string_view::npos) {
    fail_after(bytes.substr(0, zero), name,
               "this holds a zero byte, so it is not text, or it is UTF-16 without a byte-order mark",
               advice);
  }
  return with_plain_lines(bytes);
}

}  // namespace

std::string read_text_file(const std::string& path) { return decode_text(read_bytes(path), path); }

std::string decode_text(std::string_view bytes, const std::string& name) {
  return decode_with(bytes, name, "", save_as_utf8);
}

std::string read_encoded_file(const std::string& path, const std::string& encoding) {
  return decode_with(read_bytes(path), path, encoding, save_or_name_encoding);
}

void check_encoding(const std::string& encoding) {
  if (!encoding.empty()) open_converter(encoding);
}

bool is_lfs_pointer(std::string_view head) { return head.starts_with("version https://git-lfs."); }

int line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace levelsim
