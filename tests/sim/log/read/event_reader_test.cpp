#include <deque>
#include <sstream>

#include "tests/sim/log/logged.h"

namespace levelsim {
namespace {

const std::string request_line = R"({"t_us": 1, "event": "load_requested", "scene": "cave"})";
const std::string clef_line = R"({"t_us": 2, "event": "check_failed", "name": "é𝄞"})";

std::string in_utf16(std::u16string_view text, bool is_little) {
  std::string bytes;
  for (const char16_t unit : text) {
    for (const bool high : {!is_little, is_little})
      bytes += static_cast<char>(high ? unit >> 8U : unit & 0xFFU);
  }
  return bytes;
}

constexpr std::u16string_view wide_log =
    u"\uFEFF{\"t_us\": 1, \"event\": \"load_requested\", \"scene\": \"cave\"}\r\n"
    u"{\"t_us\": 2, \"event\": \"check_failed\", \"name\": \"é𝄞\"}\r\n";

TEST(LogReading, TakesALogHoweverItWasSaved) {
  const std::string extras =
      R"({"z": {"name": [1, {}]}, "name": "\u00e9\ud834\udd1e", "event": "check_failed",)"
      R"( "t_us": 2.5e0, "frame": 3.0, "where": null})";
  const WorldFile world = corridor_world();
  const std::vector<std::string> saved{
      request_line + "\n" + clef_line,
      request_line + "\r\n" + clef_line + "\r\n",
      request_line + "\r" + clef_line + "\r",
      "\xEF\xBB\xBF" + request_line + "\n\xEF\xBB\xBF" + clef_line + "\n\n \t\n",
      request_line + "\n" + extras,
      request_line + "\n" + clef_line + std::string(100, '\0'),
      in_utf16(wide_log, true),
      in_utf16(wide_log, false)};
  for (const std::string& log : saved) {
    const ScenarioResult result = check_text(log, world);
    ASSERT_EQ(findings_in(result), Strings{"assertion é𝄞"}) << log;
    EXPECT_EQ(result.findings[0].found.line, 2) << log;
    EXPECT_EQ(result.notes, Strings{});
  }
}

TEST(LogReading, LeavesOutALastLineThatIsCutOffAtAnyByte) {
  const WorldFile world = corridor_world();
  const auto expect_cut = [&](const std::string& log) {
    const ScenarioResult result = check_text(log, world);
    EXPECT_EQ(result.notes, Strings{"game.jsonl:2: the last line is cut off, and was left out"}) << log;
    EXPECT_EQ(findings_in(result), Strings{});
  };
  const std::string last =
      R"({"t_us": 2.5e+1, "a": [true, null, -1], "b": "\u00e9\ud834\udd1e\n", )" + clef_line.substr(12);
  for (std::size_t size = 1; size < last.size(); ++size)
    expect_cut(request_line + "\n" + last.substr(0, size));
  const std::string wide = in_utf16(wide_log, true);
  for (std::size_t lost = 5; lost < 20; ++lost) expect_cut(wide.substr(0, wide.size() - lost));
}

TEST(LogReading, RefusesAnythingElseWithItsLine) {
  const std::pair<std::string, std::string> cases[] = {
      {"hello", "each line must be one JSON object"},
      {R"({"t_us": 5, "event")"
       "\n",
       "this is not valid JSON"},
      {R"({"t_us": 5,, )", "(column 12)"},
      {request_line + request_line, "this is not valid JSON"},
      {R"({"t_us": 1e999})", "a number is out of range"},
      {R"({"t_us": NaN})", "this is not valid JSON"},
      {"{\"a\": \"\xFF\"}", "UTF-8"},
      {request_line + std::string("\0x\n", 3), "zero byte"},
      {"{\"a\":" + std::string(100, '['), "nested more than 64"},
      {R"({"t_us": 5})", "needs the field 'event'"},
      {R"({"event": "settling"})", "needs the field 't_us'"},
      {R"({"t_us": "5", "event": "settling"})", "t_us: expected a number, but found '5'"},
      {R"({"event": "log", "format": 2})", "format 2"},
      {log_of({"-1 settling"}), "t_us: expected a number from 0"},
      {log_of({"0 settling"}), "time goes backwards: t_us is 0 here and was 1 on line 1"},
      {log_of({"1 loded scene=cave"}), "unknown event 'loded'; did you mean 'loaded'?"},
      {log_of({"1 achievement_unlocked"}), "start the names of your own events with x_"},
      {log_of({"1 loaded scene=caev"}), "the world has no scene 'caev'; did you mean 'cave'?"},
      {log_of({"1 loaded scene=7"}), "scene: expected text, but found 7"},
      {log_of({"1 loaded"}), "the event 'loaded' needs the field 'scene'"},
      {log_of({"1 needed scene=cave"}), "needs the field 'holder'"},
      {log_of({"1 phase phase=redy"}), "'phase' cannot be 'redy'; did you mean 'ready'?"},
      {log_of({"1 moved who=p1 to=[1]"}), "two or three coordinates"},
      {log_of({"1 moved who=p1 to=[1,[2]]"}), "to: expected a number, but found a list"},
      {log_of({"1 frames cost_us=1 count=1.5"}), "whole number"},
      {log_of({"1 frames cost_us=1 causes=[1]"}), "each cause must be an object"},
      {log_of({"1 frames cost_us=1e13 count=1e12"}), "more than a century"},
      {log_of({"1 machine rate=0 peer=p2"}), "'rate' must be from 1"},
  };
  for (const auto& [line, cause] : cases) {
    const std::string refusal = refusal_of(std::string(request_line).append("\r\n\r\n").append(line));
    EXPECT_TRUE(refusal.starts_with("game.jsonl:3: ")) << refusal;
    EXPECT_THAT(refusal, HasSubstr(cause));
  }
  EXPECT_EQ(refusal_of("\n"), "game.jsonl: the log has no events");
  EXPECT_THAT(refusal_of(log_of({"1 ended", "2 settling"})),
              HasSubstr(":2: an event follows 'ended' on line 1"));
}

// Each event as "seconds peer".
Strings merged(const std::vector<std::pair<std::string, Strings>>& logs) {
  std::deque<std::istringstream> streams;
  std::vector<LogSource> sources;
  sources.reserve(logs.size());
  for (const auto& [peer, lines] : logs)
    sources.push_back({peer + ".jsonl", peer, &streams.emplace_back(log_of(lines))});
  levelsim::Setup setup(corridor_world());
  Strings seen;
  check_logs(setup, sources, {.observer = [&](const Event& event, const Names& names, bool /*is_implied*/) {
               seen.push_back(std::to_string(event.time.time_since_epoch() / 1s) + " " +
                              std::string(names[event.peer]));
             }});
  return seen;
}

TEST(LogReading, MergesMachinesByTime) {
  EXPECT_EQ(merged({{"anna", {"1 x_a", "3 x_a", "4 x_a peer=ben"}},
                    {"host", {"0 log", "1 x_a", "2 x_a peer=host"}}}),
            (Strings{"1 ", "1 anna", "2 ", "3 anna", "4 ben"}));
  EXPECT_EQ(merged({{"", {"5 x_a", "1 x_a peer=ben", "6 x_a"}}}), (Strings{"5 ", "1 ben", "6 "}));
  EXPECT_ANY_THROW(merged({{"", {"1 x_a"}}, {"host", {"2 x_a"}}}));
}

}  // namespace
}  // namespace levelsim
