#include "sim/base/text_file.h"

#include "tests/support/input_errors.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

using namespace std::string_literals;

std::string utf16_bytes(std::u16string_view text, bool little) {
  std::string bytes;
  for (const char16_t unit : text) {
    for (const int shift : {little ? 0 : 8, little ? 8 : 0}) bytes += static_cast<char>(unit >> shift);
  }
  return bytes;
}

TEST(TextFile, EveryEncodingAndLineEndingGivesTheSameText) {
  for (const std::string& bytes :
       {"a: é\nb: 洞😀\n"s, "\uFEFFa: é\r\nb: 洞😀\r\n"s, "a: é\r\uFEFFb: 洞😀\r"s,
        utf16_bytes(u"\uFEFFa: é\r\nb: 洞😀\r\n", true), utf16_bytes(u"\uFEFFa: é\nb: 洞😀\n", false)}) {
    EXPECT_EQ(decode_text(bytes, "f"), "a: é\nb: 洞😀\n");
  }
  EXPECT_EQ(decode_text("", "f"), "");
}

TEST(TextFile, BadBytesAreRefusedWithTheirLine) {
  expect_refusals([](const std::string& bytes) { decode_text(bytes, "f"); },
                  {{"one\r\ncaf\xE9\n", "f:2: byte 0xE9 is not valid UTF-8"},
                   {"\xC0\x80", "f:1: byte 0xC0"},
                   {"\xE0\x80\x80", "byte 0xE0"},
                   {"\xED\xA0\x80", "byte 0xED"},
                   {"\xF4\x90\x80\x80", "byte 0xF4"},
                   {"cut \xE6\xB4", "byte 0xE6"},
                   {"a long first line\n\0"s, "f:2: this holds a zero byte"},
                   {utf16_bytes(u"\uFEFFa\n\xD800z", true), "f:2: this is not valid UTF-16"},
                   {utf16_bytes(u"\uFEFFab", true) + "c", "not valid UTF-16"}});
}

TEST(TextFile, AnotherEncodingIsReadOnlyIfItIsNamed) {
  const Scratch scratch;
  const std::string path = scratch.write("table.csv", "name\r\n\xCB\xE5\xF1\r\n");
  EXPECT_EQ(read_encoded_file(path, "windows-1251"), "name\nЛес\n");
  EXPECT_EQ(read_encoded_file(scratch.write("marked", "\uFEFFЛес"), "windows-1251"), "Лес");
  expect_refusals([&](const std::string& encoding) { read_encoded_file(path, encoding); },
                  {{"", "table.csv:2: byte 0xCB is not valid UTF-8"},
                   {"", "--encoding"},
                   {"ascii", "table.csv:2: this is not valid ascii"},
                   {"klingon", "--encoding: unknown encoding 'klingon'"}});
  const std::string unmarked = scratch.write("unmarked", utf16_bytes(u"a\n", true));
  EXPECT_THAT(error_of([&] { read_encoded_file(unmarked, ""); }), HasSubstr("without a byte-order mark"));
  EXPECT_EQ(read_encoded_file(unmarked, "utf-16le"), "a\n");
}

TEST(TextFile, AnErrorCarriesItsPlaceAndItsCause) {
  try {
    decode_text("a\n\xFF", "f");
    ADD_FAILURE();
  } catch (const InputError& error) {
    EXPECT_EQ(error.where().file, "f");
    EXPECT_EQ(error.where().line, 2);
    EXPECT_THAT(error.cause(), StartsWith("byte 0xFF"));
  }
}

TEST(TextFile, ReadsFilesAndNothingElse) {
  const Scratch scratch;
  EXPECT_EQ(read_text_file(scratch.write("a", "\uFEFFx\r\n")), "x\n");
  std::filesystem::resize_file(scratch.write("huge", ""), max_text_file_size + 1);
  expect_refusals(read_text_file, {{scratch.path(), "this is a folder"},
                                   {scratch.path() / "absent", "absent: there is no such file"},
                                   {scratch.path() / "huge", "larger than 256 MB"}});
}

}  // namespace
}  // namespace levelsim
