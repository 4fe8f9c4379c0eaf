#include "sim/report/event_feed.h"

#include <set>

#include "tests/sim/report/recorded.h"

namespace levelsim {
namespace {

using ChromeTrace = Recorded;

// "machine/track/name" for each slice and mark.
std::multiset<std::string> trace_contents(const nlohmann::json& trace) {
  std::map<int, std::string> processes, tracks;
  std::multiset<std::string> contents;
  for (const nlohmann::json& event : trace.at("traceEvents")) {
    const std::string name = event.at("name"), type = event.at("ph");
    const int process = event.at("pid"), track = event.at("tid");
    if (name == "process_name") processes[process] = event.at("args").at("name");
    if (name == "thread_name") tracks[track] = event.at("args").at("name");
    if (type == "X" || type == "i")
      contents.insert(processes.at(process) + "/" + tracks.at(track) + "/" + name);
  }
  return contents;
}

TEST_F(ChromeTrace, HasTracksForEachMachineAndKeepsOverlappingReadsApart) {
  const Name odd = names.intern("\"</a>\n\xff");
  emit(0s, ev::PhaseBegan{Phase::ready});
  emit(0s, ev::LoadRequested{hall});
  emit(1s, ev::LoadRequested{cave});
  emit(2s, ev::Loaded{hall});
  emit_frame(2s, 70ms, p2);
  emit(2s, ev::Logged{{}, {}, names.intern("hp 3")});
  emit(3s, ev::WaitOpened{odd, Phase::restart_pre});
  emit(3s, ev::Ended{Ending::stuck, false});
  const Finding hitch{.kind = FindingKind::hitch, .subject = "cave", .at = Time(2s), .peer = "p2"};
  const std::string text = trace_report(recorded(), setup->world, {hitch});
  const std::multiset<std::string> expected{"host/phases/ready",
                                            "host/log/hp 3",
                                            "host/disk/hall",
                                            "host/disk (2)/cave",
                                            "host/scenes: hall/loading",
                                            "host/scenes: hall/loaded",
                                            "host/scenes: cave/loading",
                                            "p2/frames/hitch",
                                            "p2/frames/objects of cave",
                                            "p2/frames/base",
                                            R"(host/waits: "</a>\n\xff/never reports in restart.pre)",
                                            "p2/findings/hitch (cave)"};
  EXPECT_EQ(trace_contents(nlohmann::json::parse(text)), expected);
  EXPECT_NE(text.find(R"("ts":2000000,"name":"hitch","dur":70000)"), std::string::npos);
  EXPECT_TRUE(nlohmann::json::parse(trace_report({}, World(), {})).at("traceEvents").empty());
}

}  // namespace
}  // namespace levelsim
