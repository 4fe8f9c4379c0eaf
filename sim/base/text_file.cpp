#include "sim/base/text_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "sim/base/encoding.h"

namespace levelsim {
namespace {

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

std::string decode_with(std::string_view bytes, const std::string& name, const std::string& named_encoding,
                        std::string_view advice) {
  if (is_lfs_pointer(bytes)) {
    throw InputError({name}, "this is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  std::string converted;
  if (const std::string encoding = encoding_of_file(bytes, named_encoding);
      !encoding.empty() && !bytes.empty()) {
    Utf8Converter converter(encoding);
    if (!converter.convert(bytes, converted) || !bytes.empty())
      fail_after(converted, name, "this is not valid " + encoding, advice);
    converter.finish(converted);
    bytes = converted;
  }
  if (const std::optional<TextFault> fault = find_text_fault(bytes))
    fail_after(bytes.substr(0, fault->offset), name, fault->cause, advice);
  return with_plain_lines(bytes);
}

}  // namespace

std::string read_text_file(const std::string& path) { return decode_text(read_bytes(path), path); }

std::string decode_text(std::string_view bytes, const std::string& name) {
  return decode_with(bytes, name, "", encoding_advice(false));
}

std::string read_encoded_file(const std::string& path, const std::string& encoding) {
  return decode_with(read_bytes(path), path, encoding, encoding_advice(true));
}

void check_encoding(const std::string& encoding) {
  if (!encoding.empty()) static_cast<void>(Utf8Converter(encoding));
}

bool is_lfs_pointer(std::string_view head) { return head.starts_with("version https://git-lfs."); }

int line_at(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace levelsim
