#include "sim/base/yaml_writer.h"

#include <fmt/core.h>

#include "sim/base/yaml_reader.h"
#include "tests/support/input_errors.h"

namespace levelsim {
namespace {

using namespace std::string_literals;

TEST(YamlWriter, AnyTextReadsBackAsAKeyAndAsAValue) {
  const std::vector<std::string> texts{
      "",         "null",    "~",    "010",    "a: b",     "a #b",  "- a",         "-",
      "[a]",      "a, b",    "*a",   "&a",     "!a",       " a ",   "it's \"so\"", "a\\n",
      "a\nb\t\r", "\0"s,     "\x7f", "\u0085", "a\u00A0b", "洞窟😀", "a\u202Bb😀",   "\uFEFFa",
      "\uFFFF",   "caf\xE9", "---",  "%a",     "@a",       "|",     "? a"};
  for (const std::string& text : texts) {
    const std::string scalar = to_yaml(text);
    const Node root = parse_document(fmt::format("{0}: {0}\nlist: [{0}]\n", scalar), {.name = "f"});
    EXPECT_EQ(root.children.at(0).key, text) << scalar;
    EXPECT_EQ(root.children.at(0).text, text) << scalar;
    EXPECT_EQ(root.children.at(1).children.at(0).text, text) << scalar;
  }
}

TEST(YamlWriter, PlainTextStaysPlainAndACommentStaysOnItsLine) {
  EXPECT_EQ(to_yaml("../maps/Boss room.yaml"), "../maps/Boss room.yaml");
  EXPECT_EQ(to_yaml("洞窟"), "洞窟");
  EXPECT_EQ(yaml_comment_line("a\nb: 1"), "# a\\nb: 1\n");
}

}  // namespace
}  // namespace levelsim
