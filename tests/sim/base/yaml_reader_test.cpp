#include "sim/base/yaml_reader.h"

#include "tests/support/input_errors.h"

namespace levelsim {
namespace {

Node document_of(const std::string& text) { return parse_document(text, {.name = "d.yaml"}); }

TEST(YamlReader, KeepsOrderTextAndLines) {
  const Node root = document_of("---\nz: 010\na:\n  - 'it''s'\n  - \"q\\\"\"\nempty:\n---\n");
  ASSERT_EQ(root.children.size(), 3U);
  EXPECT_EQ(root.children[0].text, "010");
  const Node& list = root.children[1];
  EXPECT_EQ(list.line, 3);
  EXPECT_EQ(list.children[0].text, "it's");
  EXPECT_EQ(error_of([&] { list.children[1].fail("why"); }), "d.yaml:5: a: why");
  EXPECT_TRUE(root.find("empty")->is_null());
  EXPECT_TRUE(document_of("# nothing\n").is_null());
}

TEST(YamlReader, MergeKeysFillInWhatIsAbsent) {
  const Node root = document_of("a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {<<: [*a, *b], x: 3}\nd: *b\n");
  std::string merged;
  for (const Node& entry : root.find("c")->children) merged += entry.key + entry.text;
  EXPECT_EQ(merged, "x3y1z2");
  EXPECT_EQ(root.find("d")->find("z")->text, "2");
}

TEST(YamlReader, AMarkInTheMiddleDoesNotJoinAKey) {
  EXPECT_NE(document_of("a: 1\n\uFEFFb: 2\n").find("b"), nullptr);
}

TEST(YamlReader, MistakesAreRefusedAtTheirLine) {
  expect_refusals(document_of,
                  {{",", "d.yaml:1: this is not valid YAML"},
                   {"a: 1\nb: 2\n'a': 3\n", "d.yaml:3: the key 'a' is given twice, first on line 1"},
                   {"a: 1\nb: \"open\nc: 2\n", "d.yaml:2: the quote that opens here is never closed"},
                   {"a: 1\nb: &x 'it''s", "d.yaml:2: the quote that opens here is never closed"},
                   {"a: \"open\nb: \"two\"\n", "d.yaml:1: the quote that opens here"},
                   {"a: 1\nb: {x: [1, 2]\nc: 2\n", "d.yaml:2: the '{' that opens here is not closed"},
                   {"a:\n\tb: 1\n", "d.yaml:2: this line is indented with a tab"},
                   {"a: 1\nb:\u00A02\nc: 3\n", "d.yaml:2: this line holds a no-break space"},
                   {"```yaml\na: 1\n```\n", "d.yaml:1: this is a Markdown code fence"},
                   {"a: 1\n---\nb: 2\n", "d.yaml:3: a second document"},
                   {"a: 1\n\x04z: 2\n", "d.yaml:2: the control character 0x04"},
                   {"a: caf\xE9\n", "not valid UTF-8"},
                   {"[a]: 1\n", "a key must be text"},
                   {"? " + std::string(600, 'k') + "\n: 1\n", "this key is too long"},
                   {"a: !include b\n", "the tag '!include'"},
                   {"a: *nowhere\n", "d.yaml:1: this is not valid YAML: the referenced anchor"},
                   {"a: &a [*a]\n", "an alias cannot stand inside"},
                   {"<<: 5\n", "only maps can be merged"}});
}

TEST(YamlReader, DepthAndAliasesAreBounded) {
  const auto nested = [](std::size_t depth, const std::string& inner) {
    return std::string(depth, '[') + inner + std::string(depth, ']');
  };
  EXPECT_TRUE(document_of(nested(64, "")).is_list());
  std::string bomb = "a: &a [" + std::string(10'000, 'x') + "]\n";
  for (char name = 'b'; name < 'z'; ++name) {
    const char previous = static_cast<char>(name - 1);
    bomb += std::string{name, ':', ' ', '&', name, ' ', '[', '*', previous, ',', '*', previous, ']', '\n'};
  }
  expect_refusals(document_of,
                  {{nested(600, ""), "nested more than 64 deep"},
                   {"a: &a " + nested(40, "") + "\nb: " + nested(40, "*a"), "d.yaml:2: values are nested"},
                   {bomb, "the aliases expand to too many values"}});
}

TEST(YamlReader, TooManyValuesAreRefused) {
  EXPECT_THAT(error_of([] { document_of(std::string(8'000'001, '[')); }),
              HasSubstr("more than 8000000 keys and values"));
}

}  // namespace
}  // namespace levelsim
