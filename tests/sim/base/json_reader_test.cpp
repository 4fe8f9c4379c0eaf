#include "sim/base/json_reader.h"

#include "tests/support/input_errors.h"

namespace levelsim {
namespace {

TEST(JsonReader, GivesTypedValuesWithAllTheirDigits) {
  const JsonDocument document(
      R"({"on": true, "name": "\ud83d\ude00", "big": 18446744073709551615, "exact": 9007199254740993,
          "part": 0.10, "round": 2e3, "list": [1, [2], 3], "nothing": null})",
      "f");
  const JsonValue root = document.root();
  EXPECT_TRUE(root["on"].flag());
  EXPECT_EQ(root["name"].text(), "😀");
  EXPECT_EQ(root["big"].unsigned_whole(), UINT64_MAX);
  EXPECT_EQ(root["exact"].whole(), 9007199254740993);
  EXPECT_EQ(root["part"].literal(), "0.10");
  EXPECT_EQ(root["round"].whole(), 2000);
  EXPECT_EQ(root["list"].items().size(), 3U);
  EXPECT_EQ(root.members().size(), 8U);
  EXPECT_FALSE(root["nothing"]);
  EXPECT_EQ(root["absent"]["deeper"].whole_or(7), 7);
  EXPECT_TRUE(root["absent"].items().empty());
}

TEST(JsonReader, ErrorsNameTheLineAndTheKey) {
  const auto read = [](const std::string& text) {
    const JsonDocument document(text, "f");
    for (const JsonValue item : document.root()["sizes"].items()) item["x"].whole(0, 9);
  };
  expect_refusals(read, {{" \n", "f: the file is empty"},
                         {"{\n\"a\": 1,\n}", "f:3: this is not valid JSON: unexpected '}'"},
                         {"{\"sizes\":\n 5\n}", "f:2: sizes: expected a list, but found 5"},
                         {"{\"sizes\": [\n{}]}", "f:2: the key 'x' is missing"},
                         {"{\"sizes\": [{\n\n\"x\": 1.5}]}", "f:3: x: expected a whole number from 0 to 9"},
                         {"[1e999]", "a number is out of range"},
                         {std::string(100'000, '['), "f:1: values are nested more than 64 deep"}});
}

TEST(JsonReader, AStreamedListIsHandedOverAndNotKept) {
  std::vector<std::string> names;
  const JsonOptions options{.streamed_key = "events",
                            .take_item = [&](JsonValue item) { names.emplace_back(item["name"].text()); }};
  const JsonDocument document(
      R"({"kept": [1], "events": [{"name": "a", "events": [1]}, {"name": "b"}], "z": 2})", "f", options);
  EXPECT_THAT(names, ElementsAre("a", "b"));
  EXPECT_TRUE(document.root()["events"].items().empty());
  EXPECT_EQ(document.root()["kept"].items().size(), 1U);
  EXPECT_EQ(document.root()["z"].whole(), 2);
}

}  // namespace
}  // namespace levelsim
