#include "sim/report/event_feed.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "sim/base/escape.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

// In the order in which their tracks are listed.
enum class TrackKind : std::uint8_t { findings, frames, phases, waits, steps, log, disk, scenes };
constexpr auto spellings(TrackKind /*tag*/) {
  return spelt("findings", "frames", "phases", "waits", "steps", "log", "disk", "scenes");
}

std::string cause_name(const Cause& cause, const World& world) {
  return std::string(name_of(cause.work)) + (cause.scene ? " of " + world.scenes[cause.scene].name : "");
}

double in_milliseconds(Duration duration) { return static_cast<double>(duration.count()) / 1e6; }

// Writes one machine's events. Times are whole microseconds, so that rounding never makes slices overlap.
class MachineTrace {
 public:
  MachineTrace(std::string& out, int process, const World& world, Time end)
      : out_(out), process_(process), world_(world), end_(end) {}

  void add_name(std::string_view name) {
    add('M', 0, "process_name", {}, fmt::format(R"("args":{{"name":{}}})", json_text(name)));
    add('M', 0, "process_sort_index", {}, fmt::format(R"("args":{{"sort_index":{}}})", process_));
    // These are there even if they stay empty.
    for (const TrackKind kind : {TrackKind::frames, TrackKind::phases, TrackKind::disk})
      track_for(kind, "", {}, {});
  }

  void add_frames(const timeline::Machine& machine) {
    for (const timeline::Frames& frames : machine.frames) {
      const std::string name = frames.is_hitch ? "hitch" : frames.count == 1 ? "frame" : "frames";
      std::vector<std::string> causes;
      causes.reserve(frames.causes.size());
      for (const Cause& cause : frames.causes) {
        causes.push_back(fmt::format(R"({{"cause":{},"count":{},"cost_ms":{}}})",
                                     json_text(cause_name(cause, world_)), cause.count,
                                     in_milliseconds(cause.cost)));
      }
      const int track = add_slice(
          TrackKind::frames, "", name, frames.at, frames.until,
          fmt::format(R"("count":{},"cost_ms":{},"budget_ms":{},"causes":[{}])", frames.count,
                      in_milliseconds(frames.cost), in_milliseconds(machine.budget), fmt::join(causes, ",")));
      add_counter("frame cost", "ms", frames.at, in_milliseconds(frames.cost));
      if (frames.count == 1) add_causes(track, frames);
    }
  }

  void add_readings(const timeline::Machine& machine) {
    for (const auto& [at, bytes] : machine.memory) add_counter("memory", "bytes", at, bytes);
    for (const auto& [at, reads] : machine.queue) add_counter("disk queue", "reads", at, reads);
    for (const auto& [at, objects] : machine.objects) add_counter("objects", "alive", at, objects);
  }

  void add_phases(const std::vector<timeline::PhaseChange>& phases) {
    for (std::size_t i = 0; i < phases.size(); ++i) {
      add_slice(TrackKind::phases, "", name_of(phases[i].phase), phases[i].at,
                i + 1 < phases.size() ? phases[i + 1].at : end_);
    }
  }

  void add_scenes(const std::vector<timeline::SceneChange>& changes) {
    std::vector<Time> ends(changes.size());
    Table<SceneId, Time> next(world_.scenes.size(), end_);
    for (std::size_t i = changes.size(); i-- > 0;)
      ends[i] = std::exchange(next[changes[i].scene], changes[i].at);
    for (std::size_t i = 0; i < changes.size(); ++i) {
      const auto& [at, scene, state] = changes[i];
      const std::string& name = world_.scenes[scene].name;
      if (state != SceneState::unloaded) add_slice(TrackKind::scenes, name, name_of(state), at, ends[i]);
      if (state == SceneState::loading) {
        add_slice(TrackKind::disk, "", name, at, ends[i],
                  fmt::format(R"("bytes":{})", world_.scenes[scene].size.count));
      }
    }
  }

  void add_waits(const std::vector<timeline::Wait>& waits) {
    for (const timeline::Wait& wait : waits) {
      const bool is_stuck = wait.outcome == timeline::WaitOutcome::never;
      const std::string lead = !wait.is_ticket ? "" : is_stuck ? "never reports " : "awaited ";
      // A stuck run ends at once, which would leave nothing to see of its wait.
      add_slice(TrackKind::waits, wait.who, lead + wait.text, wait.at,
                is_stuck ? wait.until + 1s : wait.until,
                fmt::format(R"("outcome":"{}")", name_of(wait.outcome)));
    }
  }

  void add_mark(TrackKind kind, std::string_view name, Time at, std::string_view arguments = "") {
    add('i', track_for(kind, "", at, at), name, at,
        fmt::format(R"("cat":"{}","s":"t","args":{{{}}})", name_of(kind), arguments));
  }

 private:
  struct Track {
    int number = 0;
    Time busy_until;
  };

  static std::int64_t stamp(Time time) { return time.time_since_epoch() / 1us; }

  void add(char type, int track, std::string_view name, Time at, std::string_view more) {
    fmt::format_to(std::back_inserter(out_), R"({}{{"ph":"{}","pid":{},"tid":{},"ts":{},"name":{},{}}})",
                   out_.back() == '[' ? "\n" : ",\n", type, process_, track, stamp(at), json_text(name),
                   more);
  }

  template <class Number>
  void add_counter(std::string_view name, std::string_view unit, Time at, Number value) {
    add('C', 0, name, at, fmt::format(R"("args":{{"{}":{}}})", unit, value));
  }

  void put_slice(TrackKind kind, int track, std::string_view name, Time at, Time until,
                 std::string_view arguments) {
    add('X', track, name, at,
        fmt::format(R"("dur":{},"cat":"{}","args":{{{}}})", stamp(until) - stamp(at), name_of(kind),
                    arguments));
  }

  int add_slice(TrackKind kind, const std::string& owner, std::string_view name, Time at, Time until,
                std::string_view arguments = "") {
    const int track = track_for(kind, owner, at, until);
    put_slice(kind, track, name, at, until, arguments);
    return track;
  }

  void add_causes(int track, const timeline::Frames& frame) {
    Time at = frame.at;
    for (const Cause& cause : frame.causes) {
      const Time until = at + std::min(cause.cost, frame.until - at);
      put_slice(TrackKind::frames, track, cause_name(cause, world_), at, until, "");
      at = until;
    }
  }

  // Slices of one track may not overlap, so one that would goes on a further track of the same name.
  int track_for(TrackKind kind, const std::string& owner, Time at, Time until) {
    std::vector<Track>& tracks = tracks_[{kind, owner}];
    auto free = std::ranges::find_if(tracks, [at](const Track& track) { return track.busy_until <= at; });
    if (free == tracks.end()) {
      // Perfetto takes a thread's number to be unique among all processes.
      constexpr int tracks_of_a_kind = 100'000, tracks_of_a_machine = 10 * tracks_of_a_kind;
      const int number =
          process_ * tracks_of_a_machine + static_cast<int>(kind) * tracks_of_a_kind + ++counts_[kind];
      const std::string name = fmt::format("{}{}{}{}", name_of(kind), owner.empty() ? "" : ": ", owner,
                                           tracks.empty() ? "" : fmt::format(" ({})", tracks.size() + 1));
      add('M', number, "thread_name", {}, fmt::format(R"("args":{{"name":{}}})", json_text(name)));
      add('M', number, "thread_sort_index", {}, fmt::format(R"("args":{{"sort_index":{}}})", number));
      free = tracks.insert(tracks.end(), {number});
    }
    if (until > at) free->busy_until = until;
    return free->number;
  }

  std::string& out_;
  int process_;
  const World& world_;
  Time end_;
  std::map<std::pair<TrackKind, std::string>, std::vector<Track>> tracks_;
  EnumMap<TrackKind, int> counts_;
};

}  // namespace

std::string trace_report(const timeline::Run& run, const World& world, const std::vector<Finding>& findings) {
  std::string out =
      R"({"displayTimeUnit":"ms","otherData":{"program":"levelsim","format":1},"traceEvents":[)";
  int process = 0;
  for (const timeline::Machine& machine : run.machines) {
    MachineTrace trace(out, ++process, world, run.end);
    trace.add_name(machine.peer.empty() ? host_name : machine.peer);
    trace.add_frames(machine);
    trace.add_readings(machine);
    trace.add_phases(machine.phases);
    trace.add_waits(machine.waits);
    trace.add_scenes(machine.scenes);
    for (const timeline::Step& step : machine.steps) trace.add_mark(TrackKind::steps, step.text, step.at);
    for (const timeline::Step& line : machine.log) trace.add_mark(TrackKind::log, line.text, line.at);
    for (const Finding& finding : findings) {
      if (finding.peer != machine.peer) continue;
      trace.add_mark(
          TrackKind::findings, finding_title(finding), finding.at,
          fmt::format(R"("message":{},"advice":{})", json_text(finding.message), json_text(finding.advice)));
    }
  }
  return out + "\n]}\n";
}

}  // namespace levelsim
