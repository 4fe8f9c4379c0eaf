#include "sim/model/names.h"

#include <gmock/gmock.h>

namespace levelsim {
namespace {

TEST(Names, EqualTextsShareANumberAndViewsStayValid) {
  Names names;
  const Name door = names.intern(std::string("door"));
  const std::string_view view = names[door];
  for (int i = 0; i < 100; ++i) names.intern(std::to_string(i));
  EXPECT_EQ(door, Name(0));
  EXPECT_EQ(names.intern("door"), door);
  EXPECT_EQ(names.size(), 101U);
  EXPECT_EQ(view.data(), names[door].data());
  EXPECT_EQ(view, "door");
}

TEST(Names, NoNameHasNoTextButEmptyTextHasAName) {
  Names names;
  EXPECT_EQ(names[Name()], "");
  EXPECT_TRUE(names.intern(""));
}

}  // namespace
}  // namespace levelsim
