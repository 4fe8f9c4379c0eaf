#include "sim/world/fields.h"

#include "tests/support/input_errors.h"

namespace levelsim {
namespace {

struct Lamp {
  std::string name;
  int count = 7;
  bool lit = false;
  std::optional<Duration> fade = 1s;
};

Lamp lamp_of(const std::string& text) {
  const Node root = parse_document(text, {.name = "f"});
  const Fields fields(root, {"name", "count", "lit", "fade"});
  Lamp lamp{as_name(fields.require("name"))};
  fields.read("count", lamp.count, as_count, 0, 99);
  fields.read("lit", lamp.lit, as_flag);
  fields.read_or_none("fade", lamp.fade, as_duration, 1ms, 1min);
  return lamp;
}

TEST(Fields, AbsentKeysKeepTheirDefaults) {
  const Lamp lamp = lamp_of("{name: 灯 one, fade: none}");
  EXPECT_EQ(lamp.name, "灯 one");
  EXPECT_EQ(lamp.count, 7);
  EXPECT_FALSE(lamp.fade);
}

TEST(Fields, FlagsHaveThreeSpellings) {
  for (const std::string word : {"true", "On", "YES"}) EXPECT_TRUE(lamp_of("name: a\nlit: " + word).lit);
  for (const std::string word : {"False", "off", "no"}) EXPECT_FALSE(lamp_of("name: a\nlit: " + word).lit);
}

TEST(Fields, NothingIsGuessed) {
  expect_refusals(lamp_of, {{"name: a\ncuont: 1", "f:2: unknown key 'cuont'; did you mean 'count'?"},
                            {"{name: a, count:1}", "space after the colon"},
                            {"count: 1", "the key 'name' is missing"},
                            {"name:", "name: expected a single value, but found no value"},
                            {"name: [a]", "found a list"},
                            {"name: ''", "cannot be empty"},
                            {R"(name: "a\tb")", "control character"},
                            {"name: a\u0085b", "control character"},
                            {"name: a\nlit: 'y'", "unknown value 'y'"},
                            {"name: a\nfade: 0s", "'0s' is less than 1 ms"},
                            {"name: a\nfade: 2min", "is more than 60 s"},
                            {"text", "expected a map"}});
}

}  // namespace
}  // namespace levelsim
