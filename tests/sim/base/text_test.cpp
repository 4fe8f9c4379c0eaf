#include "sim/base/text.h"

#include <gmock/gmock.h>

namespace levelsim {
namespace {

TEST(Text, QuantitiesTakeTheUnitThatSuits) {
  const std::pair<std::string, const char*> cases[] = {
      {to_text(Duration(0)), "0 s"},
      {to_text(Duration(999)), "999 ns"},
      {to_text(1500ns), "1.5 us"},
      {to_text(16'666'667ns), "16.7 ms"},
      {to_text(-250ms), "-250 ms"},
      {to_text(90s), "90 s"},
      {to_text(750s), "12.5 min"},
      {to_text(100h), "100 h"},
      {to_text(Time(3600s + 10ms)), "3600.01 s"},
      {to_text(Bytes{999}), "999 B"},
      {to_text(Bytes{1500}), "1.5 kB"},
      {to_text(100_MB), "100 MB"},
      {to_text(2250_MB), "2.25 GB"},
      {to_text(Point{-0.01, 20}), "(0, 20)"},
      {to_text(Point{1.5, 2, 3}), "(1.5, 2, 3)"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(text, expected);
}

TEST(Text, ASuggestionIsTheNearestNameOrElseAShortList) {
  const std::vector<std::string_view> few{"hall", "cave", "objects"}, many(13, "hall");
  EXPECT_EQ(suggestion("caev", few), "; did you mean 'cave'?");
  EXPECT_EQ(suggestion("HALL", few), "; did you mean 'hall'?");
  EXPECT_EQ(suggestion("objcts", few), "; did you mean 'objects'?");
  EXPECT_EQ(suggestion("tower", few), "; choose from: hall, cave, objects");
  EXPECT_EQ(suggestion("tower", many), "");
  EXPECT_EQ(suggestion("tower", {}), "");
}

}  // namespace
}  // namespace levelsim
