#include "sim/model/event_log.h"

#include <gmock/gmock.h>

#include <fstream>

#include "sim/model/finding.h"

namespace levelsim {
namespace {

class EventLog : public testing::Test {
 protected:
  // What follows "event": without the closing brace.
  std::string body(const Happening& what) {
    std::string line;
    append_event_json(line, {.what = what}, world, names);
    const std::size_t start = line.find("\"event\":") + 8;
    return line.substr(start, line.size() - start - 2);
  }
  std::string quoted(std::string_view text) { return body(ev::Died{names.intern(text)}).substr(13); }

  World world;
  Names names;
  const SceneId cave = world.scenes.add({.name = "cave"});
  const LevelId two = world.levels.add({.name = "two"});
  const Name p1 = names.intern("p1");
};

TEST_F(EventLog, AppendsOneLineWithWholeMicroseconds) {
  std::string log = "before\n";
  append_event_json(log, {Time(1'500'999ns), 75, p1, ev::Loaded{cave}}, world, names);
  EXPECT_EQ(log,
            "before\n"
            R"({"t_us":1500,"frame":75,"event":"loaded","scene":"cave","peer":"p1"})"
            "\n");
}

TEST_F(EventLog, FieldsAreNamedAndAbsentOnesLeftOut) {
  EXPECT_EQ(body(ev::Settling{}), R"("settling")");
  EXPECT_EQ(body(ev::Ended{Ending::stuck, false}), R"("ended","how":"stuck","pending":false)");
  EXPECT_EQ(body(ev::Acted{Action::die, p1}), R"("action","action":"die","who":"p1")");
  EXPECT_EQ(body(ev::Memory{2_MB}), R"("memory","bytes":2000000,"pressure":0)");
  EXPECT_EQ(body(ev::Requested{RequestId(0), RequestKind::transition, two}),
            R"("requested","request":0,"kind":"transition","level":"two","back":0)");
  const Cause causes[]{{cave, WorkKind::objects, 5, 50us}, {{}, WorkKind::base, 0, 10ms}};
  EXPECT_EQ(body(ev::Frames{Time(1s), 2, 10050us, 20ms, 3, causes}),
            R"("frames","start_us":1000000,"count":2,"cost_us":10050,"length_us":20000,"volume_tests":3,)"
            R"("causes":[{"scene":"cave","work":"objects","count":5,"cost_us":50},)"
            R"({"work":"base","count":0,"cost_us":10000}],"spread_us":0,"first":0)");
}

TEST_F(EventLog, CoordinatesAreExactAndPlain) {
  EXPECT_EQ(body(ev::Placed{two, {-0.0, 1e6, -8}}), R"("placed","level":"two","offset":[0,1000000,-8])");
  EXPECT_EQ(body(ev::Placed{two, {0.1, 1e300, infinity}}),
            R"("placed","level":"two","offset":[0.1,1e+300,null])");
}

TEST_F(EventLog, TextIsEscapedAndMadeValid) {
  EXPECT_EQ(quoted("a\"b\\c\n\x1f"), R"("a\"b\\c\u000a\u001f")");
  EXPECT_EQ(quoted("é洞😀"), "\"é洞😀\"");
  EXPECT_EQ(quoted("\xff"), "\"\uFFFD\"");
  EXPECT_EQ(quoted("\xc0\x80"), "\"\uFFFD\uFFFD\"");              // overlong
  EXPECT_EQ(quoted("\xed\xa0\x80"), "\"\uFFFD\uFFFD\uFFFD\"");    // a surrogate
  EXPECT_EQ(quoted("\xe6\xb4!\xe6"), "\"\uFFFD\uFFFD!\uFFFD\"");  // cut short
}

// The first row of the page's tables that has the name in its first column.
std::string manual_row(const std::string& page, std::string_view name) {
  std::ifstream file(LEVELSIM_ROOT
                     "/docs/reference"
                     "/" +
                     page);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("| `") && line.find("`" + std::string(name) + "`") < line.find('|', 1)) return line;
  }
  return "";
}

template <class... What>
std::vector<std::vector<std::string>> names_and_keys(const std::variant<What...>& /*tag*/) {
  std::vector<std::vector<std::string>> events;
  const auto add_key = [&](const char* key, const auto& /*value*/) { events.back().emplace_back(key); };
  const auto add = [&](const auto& what) {
    events.push_back({std::string(what.name)});
    what.fields(what, add_key);
  };
  (add(What{}), ...);
  return events;
}

TEST(Manual, HasEveryEventWithItsFields) {
  for (const std::vector<std::string>& words : names_and_keys(Happening())) {
    const std::string row = manual_row("events.md", words.front());
    for (const std::string& word : words) EXPECT_THAT(row, testing::HasSubstr("`" + word + "`"));
  }
}

TEST(Manual, HasEveryKindOfFinding) {
  for (const std::string_view kind : names_of<FindingKind>)
    EXPECT_NE(manual_row("findings.md", kind), "") << kind;
}

}  // namespace
}  // namespace levelsim
