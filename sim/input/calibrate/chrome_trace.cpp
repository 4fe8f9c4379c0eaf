// Chrome's trace format. Only the frames are kept, since a trace may hold millions of events.

#include <fmt/format.h>

#include "sim/input/calibrate/json_capture.h"
#include "sim/input/calibrate/readers.h"
#include "sim/input/units.h"

namespace levelsim::calibrate {
namespace {

// In order of preference.
constexpr auto usual_frame_events =
    std::to_array<std::string_view>({"RunLoop", "Frame", "MainLoop", "GameLoop", "PlayerLoop",
                                     "FEngineLoop::Tick", "Main::iteration", "Tick"});

class TraceFrames final : public nlohmann::json_sax<nlohmann::json> {
 public:
  TraceFrames(std::string_view text, const std::string& path, const std::string& frame_event)
      : text_(text), path_(path), wanted_(usual_frame_events.begin(), usual_frame_events.end()) {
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

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool number_integer(number_integer_t value) override {
    return take_number(static_cast<double>(value), std::to_string(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return take_number(static_cast<double>(value), std::to_string(value));
  }
  bool number_float(number_float_t value, const string_t& text) override { return take_number(value, text); }
  bool string(string_t& value) override {
    if (!is_in_event()) return true;
    if (key_ == "ts" || key_ == "dur")
      return take_number(parse_number(value, -1e18, 1e18, {path_}, key_), value);
    if (key_ == "name") event_.name = trim_spaces(value);
    if (key_ == "ph") event_.phase = value;
    return take_number(0, value);
  }
  bool key(string_t& value) override {
    key_ = value;
    return true;
  }
  bool start_object(std::size_t /*size*/) override {
    descend();
    if (is_in_event()) event_ = {};
    return true;
  }
  bool end_object() override {
    if (is_in_event()) end_event();
    --depth_;
    return true;
  }
  bool start_array(std::size_t /*size*/) override {
    descend();
    if (depth_ == 1 || (depth_ == 2 && list_depth_ == 0 && key_ == "traceEvents")) list_depth_ = depth_;
    return true;
  }
  bool end_array() override {
    if (depth_-- == list_depth_) list_depth_ = 0;
    return true;
  }
  // The format lets a bare list lack its end, for programs that cannot write one.
  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    if (list_depth_ == 1 && depth_ == 1 &&
        text_.find_first_not_of(" \t\n", position) == std::string_view::npos)
      return false;
    fail_json(text_, position - 1, path_, error.what());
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

  bool is_in_event() const { return list_depth_ > 0 && depth_ == list_depth_ + 1; }

  void descend() {
    if (++depth_ > max_json_depth)
      throw InputError({path_}, fmt::format("this nests more than {} deep", max_json_depth));
  }

  bool take_number(double value, const std::string& text) {
    if (!is_in_event()) return true;
    if (key_ == "ts") event_.start = value;
    if (key_ == "dur") event_.length = value;
    if (key_ == "pid") event_.thread.first = text;
    if (key_ == "tid") event_.thread.second = text;
    return true;
  }

  void end_event() {
    constexpr std::size_t most_names = 1000;
    ++capture_.events;
    std::optional<std::size_t> wanted;
    for (std::size_t i = 0; i < wanted_.size() && !wanted; ++i) {
      if (equal_ignoring_case(event_.name, wanted_[i])) wanted = i;
    }
    if (event_.phase == "X") {
      ++capture_.complete_events;
      if (event_.length) add_frame({wanted, event_.name, event_.start}, *event_.length);
    } else if (event_.phase == "B") {
      begun_[event_.thread].push_back({wanted, wanted ? event_.name : "", event_.start});
    } else if (const auto open = begun_.find(event_.thread);
               event_.phase == "E" && open != begun_.end() && !open->second.empty()) {
      add_frame(open->second.back(), event_.start - open->second.back().start);
      open->second.pop_back();
    }
    if ((event_.phase == "X" || event_.phase == "B") &&
        (names_.size() < most_names || names_.contains(event_.name)))
      names_[event_.name] += event_.length.value_or(1);
  }

  void add_frame(const Begun& begun, double length) {
    if (!begun.wanted) return;
    if (length < 0 || length > max_frame_ms * 1000)
      throw InputError(
          {path_}, fmt::format("event {}: a frame lasts from 0 to 1 h, not {} us", capture_.events, length));
    std::vector<Thread>& threads = threads_[*begun.wanted];
    const std::size_t index =
        indices_.try_emplace({*begun.wanted, event_.thread}, threads.size()).first->second;
    if (index == max_frame_streams) throw InputError({path_}, "the trace has too many threads");
    if (index == threads.size()) threads.push_back({event_.thread, begun.name});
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

  std::string_view text_;
  const std::string& path_;
  std::vector<std::string_view> wanted_;
  Capture capture_{.format = CaptureFormat::chrome_trace};
  int depth_ = 0, list_depth_ = 0;  // of the list of events; 0 outside it
  std::string key_;
  TraceEvent event_;
  std::vector<std::vector<Thread>> threads_;  // for each wanted name
  std::map<std::pair<std::size_t, ThreadId>, std::size_t> indices_;
  std::map<ThreadId, std::vector<Begun>> begun_;
  std::map<std::string, double> names_;  // with the time in each, to suggest one
};

}  // namespace

Capture read_chrome_trace(std::string_view text, const std::string& path, const std::string& frame_event) {
  TraceFrames frames(text, path, frame_event);
  nlohmann::json::sax_parse(text, &frames);
  return frames.take();
}

}  // namespace levelsim::calibrate
