#include "sim/report/escape.h"

#include <gtest/gtest.h>

namespace levelsim {
namespace {

TEST(Escape, KeepsTextAndSpellsOutAllElse) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"caf\xc3\xa9 \xe6\xb4\x9e \xf0\x9f\x9a\xaa", "caf\xc3\xa9 \xe6\xb4\x9e \xf0\x9f\x9a\xaa"},
      {"a\n\tb\r", R"(a\n\tb\x0d)"},
      {"\x1b[2J", R"(\x1b[2J)"},
      {std::string(1, '\0'), R"(\x00)"},
      {"\xc2\x9b", R"(\xc2\x9b)"},          // a control of two bytes
      {"\xff\xc3", R"(\xff\xc3)"},          // no lead byte, and one cut short
      {"\xc0\xaf", R"(\xc0\xaf)"},          // overlong
      {"\xed\xa0\x80", R"(\xed\xa0\x80)"},  // a surrogate
      {"\xef\xbf\xbf", R"(\xef\xbf\xbf)"},  // not allowed in XML
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(printable(text), expected);
  EXPECT_EQ(printable_lines("a\x07\nb\n"), "a\\x07\nb\n");
  EXPECT_EQ(xml_text("<a b=\"&\">]]>\x01"), R"(&lt;a b=&quot;&amp;&quot;&gt;]]&gt;\x01)");
  EXPECT_EQ(text_width("caf\xc3\xa9"), 4);
}

TEST(Escape, QuotesOnlyTheWordsThatAShellWouldSpoil) {
  EXPECT_EQ(shell_command({"run", "a/b.lua", "x=1,y=5%", "", "k={a: 1}", "it's", "$HOME", "a\n'\\"}),
            R"(run a/b.lua x=1,y=5% '' 'k={a: 1}' 'it'\''s' '$HOME' $'a\n\'\\')");
}

}  // namespace
}  // namespace levelsim
