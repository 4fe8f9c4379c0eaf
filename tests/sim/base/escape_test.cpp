#include "sim/base/escape.h"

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
  EXPECT_EQ(text_width("a\xe6\xb4\x9e"), 3);
  EXPECT_EQ(text_width(""), 0);
}

TEST(Escape, LeavesNoMarkupInJsonOrMarkdown) {
  EXPECT_EQ(json_text("</script>\"\\\n"), R"("\u003c/script\u003e\"\\\\n")");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"late_scene at 1.5 s: slow", "late_scene at 1.5 s: slow"},
      {"_a_ *b* `c` ~d~ $e$", R"(\_a\_ \*b\* \`c\` \~d\~ \$e\$)"},
      {"![x](y) a|b #1\n", R"(!\[x\](y) a\|b \#1\\n)"},
      {"<img> &amp;", "&lt;img&gt; &amp;amp;"},
      {"@me :x: http://a www.b", "<!-- -->@me <!-- -->:x: http<!-- -->://a www<!-- -->.b"},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(markdown_text(text), expected);
}

TEST(Escape, LeavesNothingForARunnerToObey) {
  EXPECT_EQ(without_workflow_commands("a::b\n  ::error::x\nc ##[group]\n"),
            "a::b\n  \\x3a:error::x\nc \\x23#[group]\n");
}

TEST(Escape, QuotesOnlyTheWordsThatAShellWouldSpoil) {
  EXPECT_EQ(shell_command({"run", "a/b.lua", "x=1,y=5%", "", "k={a: 1}", "it's", "$HOME", "a\n'\\"}),
            R"(run a/b.lua x=1,y=5% '' 'k={a: 1}' 'it'\''s' '$HOME' $'a\n\'\\')");
}

}  // namespace
}  // namespace levelsim
