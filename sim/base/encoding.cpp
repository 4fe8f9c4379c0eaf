#include "sim/base/encoding.h"

#include <fmt/core.h>
#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>

#include "sim/base/input_error.h"
#include "sim/base/unicode.h"

namespace levelsim {
namespace {

iconv_t open_iconv(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) != -1) return converter;
  throw InputError({"--encoding"}, fmt::format("unknown encoding '{}'; `iconv --list` names them", encoding));
}

}  // namespace

std::string encoding_of_file(std::string_view head, const std::string& named) {
  constexpr std::string_view utf32_mark("\xFF\xFE\0\0", 4);
  if (head.starts_with(utf8_byte_order_mark)) return "";
  const bool is_utf16 =
      head.starts_with("\xFE\xFF") || (head.starts_with("\xFF\xFE") && !head.starts_with(utf32_mark));
  return is_utf16 ? "UTF-16" : named;
}

std::string_view encoding_advice(bool has_option) {
  return has_option ? "save the file as UTF-8, or name its encoding, as in --encoding windows-1252"
                    : "save the file as UTF-8";
}

std::optional<TextFault> find_text_fault(std::string_view text) {
  const std::size_t zero = text.find('\0'), invalid = find_invalid_utf8(text);
  if (invalid < zero) {
    return TextFault{
        invalid, fmt::format("byte 0x{:02X} is not valid UTF-8", static_cast<unsigned char>(text[invalid]))};
  }
  if (zero == std::string_view::npos) return std::nullopt;
  return TextFault{zero,
                   "this holds a zero byte, so it is not text, or it is UTF-16 without a byte-order mark"};
}

Utf8Converter::Utf8Converter(const std::string& encoding) : converter_(open_iconv(encoding), &iconv_close) {}

bool Utf8Converter::convert(std::string_view& bytes, std::string& text) {
  std::array<char, 16384> block{};
  for (;;) {
    char *in = const_cast<char*>(bytes.data()), *out = block.data();  // iconv only reads `in`
    std::size_t in_left = bytes.size(), out_left = block.size();
    const int error = iconv(converter_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX ? errno : 0;
    text.append(block.data(), out);
    bytes = {in, in_left};
    if (error != E2BIG) return error != EILSEQ;
  }
}

void Utf8Converter::finish(std::string& text) {
  std::array<char, 64> block{};
  char* out = block.data();
  std::size_t out_left = block.size();
  iconv(converter_.get(), nullptr, nullptr, &out, &out_left);
  text.append(block.data(), out);
}

}  // namespace levelsim
