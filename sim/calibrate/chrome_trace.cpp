// Chrome's trace format. Only the frames are kept, since a trace may hold millions of events.

#include <fmt/format.h>

#include <algorithm>

#include "sim/base/json_reader.h"
#include "sim/base/unit_text.h"
#include "sim/calibrate/capture.h"

namespace levelsim::calibrate {
namespace {

// In order of preference.
constexpr auto usual_frame_events =
    std::to_array<std::string_view>({"RunLoop", "Frame", "MainLoop", "GameLoop", "PlayerLoop",
                                     "FEngineLoop::Tick", "Main::iteration", "Tick"});

class TraceFrames {
 public:
  TraceFrames(const std::string& path, const std::string& frame_event)
      : path_(path), wanted_(usual_frame_events.begin(), usual_frame_events.end()) {
    if (!frame_event.empty()) wanted_ = {frame_event};
    threads_.resize(wanted_.size());
  }

  Capture take() {
    for (std::vector<Thread>& threads : threads_) {
      for (Thread& thread : threads) {
        std::ranges::stable_sort(thread.frames, {}, &std::pair<double, double>::first);
        if (thread.frames.empty()) continue;
        capture_.column = thread.event;
        FrameStream& stream = capture_.streams.emplace_back(
            FrameStream{.process = thread.id.first, .thread = thread.id.second});
        for (const auto& [start, length] : thread.frames) stream.frame_ms.push_back(length / 1000);
      }
      if (!capture_.streams.empty()) return std::move(capture_);
    }
    fail_without_frames();
  }

  void add_event(JsonValue json) {
    if (!json.is_object()) return;
    const auto text_in = [&](std::string_view key) {
      return json[key].is_text() || json[key].is_number() ? json[key].literal() : "";
    };
    count_event({.name = std::string(trim_spaces(text_in("name"))),
                 .phase = text_in("ph"),
                 .thread = {text_in("pid"), text_in("tid")},
                 .start = microseconds_in(json["ts"]).value_or(0),
                 .length = microseconds_in(json["dur"])});
  }

 private:
  using ThreadId = std::pair<std::string, std::string>;
  struct TraceEvent {
    std::string name, phase;
    ThreadId thread;
    double start = 0;
    std::optional<double> length;
  };
  struct Thread {
    ThreadId id;
    std::string event;
    std::vector<std::pair<double, double>> frames;  // start and length, in microseconds
  };
  struct Begun {
    std::optional<std::size_t> wanted;
    std::string name;
    double start;
  };

  // Some programs write their times as text.
  static std::optional<double> microseconds_in(JsonValue value) {
    if (value.is_text()) return parse_number(value.text(), -1e18, 1e18, value.where(), value.key());
    return value.is_number() ? std::optional(value.number()) : std::nullopt;
  }

  void count_event(const TraceEvent& event) {
    constexpr std::size_t most_names = 1000;
    ++capture_.events;
    std::optional<std::size_t> wanted;
    for (std::size_t i = 0; i < wanted_.size() && !wanted; ++i) {
      if (equal_ignoring_case(event.name, wanted_[i])) wanted = i;
    }
    if (event.phase == "X") {
      ++capture_.complete_events;
      if (event.length) add_frame(event.thread, {wanted, event.name, event.start}, *event.length);
    } else if (event.phase == "B") {
      begun_[event.thread].push_back({wanted, wanted ? event.name : "", event.start});
    } else if (const auto open = begun_.find(event.thread);
               event.phase == "E" && open != begun_.end() && !open->second.empty()) {
      add_frame(event.thread, open->second.back(), event.start - open->second.back().start);
      open->second.pop_back();
    }
    if ((event.phase == "X" || event.phase == "B") &&
        (names_.size() < most_names || names_.contains(event.name)))
      names_[event.name] += event.length.value_or(1);
  }

  void add_frame(const ThreadId& thread, const Begun& begun, double length) {
    if (!begun.wanted) return;
    if (length < 0 || length > max_frame_ms * 1000)
      throw InputError(
          {path_}, fmt::format("event {}: a frame lasts from 0 to 1 h, not {} us", capture_.events, length));
    std::vector<Thread>& threads = threads_[*begun.wanted];
    const std::size_t index = indices_.try_emplace({*begun.wanted, thread}, threads.size()).first->second;
    if (index == max_frame_streams) throw InputError({path_}, "the trace has too many threads");
    if (index == threads.size()) threads.push_back({thread, begun.name});
    threads[index].frames.emplace_back(begun.start, length);
  }

  [[noreturn]] void fail_without_frames() const {
    std::multimap<double, std::string, std::greater<>> by_time;
    for (const auto& [name, time] : names_) by_time.emplace(time, name);
    std::vector<std::string> longest;
    for (auto entry = by_time.begin(); entry != by_time.end() && longest.size() < 3; ++entry)
      longest.push_back("'" + entry->second.substr(0, 100) + "'");
    if (longest.empty()) throw InputError({path_}, "the trace has no events with a duration");
    throw InputError(
        {path_},
        fmt::format("no event is named {}; name the one that spans a frame with --frame-event, such as {}",
                    fmt::join(wanted_, " or "), fmt::join(longest, " or ")));
  }

  const std::string& path_;
  std::vector<std::string_view> wanted_;
  Capture capture_{.format = CaptureFormat::chrome_trace};
  std::vector<std::vector<Thread>> threads_;  // for each wanted name
  std::map<std::pair<std::size_t, ThreadId>, std::size_t> indices_;
  std::map<ThreadId, std::vector<Begun>> begun_;
  std::map<std::string, double> names_;  // with the time in each, to suggest one
};

}  // namespace

Capture read_chrome_trace(std::string_view text, const std::string& path, const std::string& frame_event) {
  TraceFrames frames(path, frame_event);
  try {
    JsonDocument(path).parse(text, {.streamed_key = "traceEvents",
                                    .take_item = [&](JsonValue event) { frames.add_event(event); }});
  } catch (const JsonSyntaxError& error) {
    // The format lets a bare list lack its end, for programs that cannot write one.
    const bool is_bare_list = text[text.find_first_not_of(" \t\n")] == '[';
    if (!is_bare_list || error.depth != 1 ||
        text.find_first_not_of(" \t\n", error.bytes_read) != std::string_view::npos)
      throw;
  }
  return frames.take();
}

}  // namespace levelsim::calibrate
