#include "sim/base/line_reader.h"

#include <sstream>

#include "tests/support/input_errors.h"

namespace levelsim {
namespace {

std::vector<std::string> lines_in(const std::string& bytes, const std::optional<std::string>& encoding = {}) {
  std::istringstream stream(bytes);
  LineReader reader(stream, "log", encoding);
  std::vector<std::string> lines;
  while (const auto line = reader.next()) lines.emplace_back(*line);
  return lines;
}

TEST(LineReader, SplitsLinesAcrossItsBlocks) {
  std::string narrow, wide = "\xFF\xFE";
  for (int i = 0; i < 50'000; ++i) {
    narrow += "a\r\n";
    wide += std::string("\x3D\xD8\x00\xDE\n\0", 6);
  }
  EXPECT_EQ(lines_in(narrow), std::vector<std::string>(50'000, "a"));
  EXPECT_EQ(lines_in(wide), std::vector<std::string>(50'000, "😀"));
}

TEST(LineReader, AnotherEncodingIsReadOnlyIfItIsNamed) {
  const std::string cyrillic = "a\n\xCB\xE5\xF1\n";
  EXPECT_THAT(lines_in(cyrillic, "windows-1251"), ElementsAre("a", "Лес"));
  EXPECT_EQ(error_of([&] { lines_in(cyrillic); }),
            "log:2: byte 0xCB is not valid UTF-8; save the file as UTF-8");
  EXPECT_THAT(error_of([&] { lines_in(cyrillic, ""); }), HasSubstr("--encoding"));
  EXPECT_THAT(error_of([&] { lines_in(cyrillic, "ascii"); }), StartsWith("log:2: this is not valid ascii"));
  EXPECT_THAT(error_of([] { lines_in(std::string("a\0b\0\n\0", 6)); }),
              HasSubstr("without a byte-order mark"));
}

}  // namespace
}  // namespace levelsim
