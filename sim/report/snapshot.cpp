#include "sim/report/snapshot.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "sim/model/work_text.h"
#include "sim/report/story.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

std::string holder_text(Holder::Kind kind, std::string_view name) {
  switch (kind) {
    case Holder::Kind::start: return "the start of the game";
    case Holder::Kind::world: return "the world's settings";
    case Holder::Kind::volumes: return "the engine's volumes";
    case Holder::Kind::peer: return fmt::format("{}'s machine", name);
    default: return fmt::format("{} {}", name_of(kind), name);
  }
}

template <class Row, class Key>
auto latest_by(const std::vector<Row>& rows, Key Row::*key) {
  std::map<Key, const Row*> latest;
  for (const Row& row : rows) latest[row.*key] = &row;
  return latest;
}

}  // namespace

class SnapshotTaker::MachineLines {
 public:
  MachineLines(const World& world, const timeline::Machine& machine, const Extras& extras, Snapshot& snapshot)
      : world_(world), machine_(machine), extras_(extras), snapshot_(snapshot) {}

  void add_all() {
    if (const auto& absences = machine_.absences; !absences.empty() && absences.back().until == never) {
      add("network", fmt::format("{} (at {})", absences.back().text, moment_text(absences.back().at)));
    } else if (!machine_.phases.empty()) {
      add("phase", since(name_of(machine_.phases.back().phase), machine_.phases.back().at));
    }
    if (!extras_.level.empty()) add("level", extras_.level);
    add_list("scenes", scenes());
    std::vector<std::string> waiting = waits(false);
    for (const auto& [request, text] : extras_.requests) waiting.push_back(text);
    add_list("waits", waiting);
    add_list("pauses", waits(true));
    add_list("players", players());
    add("memory", memory());
    add_frame();
    constexpr std::size_t most_logged = 3;
    for (const timeline::Step& line :
         std::span(machine_.log).last(std::min(most_logged, machine_.log.size())))
      add("log", fmt::format("{} (at {})", line.text, moment_text(line.at)));
  }

 private:
  static std::string since(std::string_view text, Time at) {
    return fmt::format("{}, since {}", text, moment_text(at));
  }

  void add(std::string topic, std::string text) {
    snapshot_.facts.push_back({machine_.peer, std::move(topic), std::move(text)});
  }
  void add_list(const std::string& topic, const std::vector<std::string>& texts) {
    for (const std::string& text : texts) add(topic, text);
    if (texts.empty()) add(topic, "none");
  }

  // Those that are in memory, on their way, or asked for.
  std::vector<std::string> scenes() const {
    const auto changes = latest_by(machine_.scenes, &timeline::SceneChange::scene);
    const bool knows_holders = !extras_.holders.empty();
    std::vector<std::string> lines;
    for (const SceneId scene : world_.scenes.ids()) {
      std::vector<std::string> holders;
      if (const auto held = extras_.holders.find(scene); held != extras_.holders.end()) {
        for (const auto& [holder, want] : held->second)
          holders.push_back(want == Want::active ? holder : holder + " (loaded only)");
      }
      const auto change = changes.find(scene);
      const bool is_there = change != changes.end() && change->second->state != SceneState::unloaded;
      if (!is_there && holders.empty()) continue;
      const std::string state =
          is_there ? since(name_of(change->second->state), change->second->at) : "unloaded";
      const std::string held =
          holders.empty() ? "; nobody holds it" : fmt::format("; held by {}", fmt::join(holders, ", "));
      lines.push_back(fmt::format("{}: {}{}", world_.scenes[scene].name, state, knows_holders ? held : ""));
    }
    return lines;
  }

  std::vector<std::string> waits(bool pauses) const {
    std::vector<std::string> lines;
    for (const timeline::Wait& wait : machine_.waits) {
      if (!wait.is_open || wait.is_pause != pauses) continue;
      lines.push_back(
          since(fmt::format("{}: {}{}", wait.who, wait.is_ticket ? "awaited " : "", wait.text), wait.at));
    }
    return lines;
  }

  std::vector<std::string> players() const {
    std::vector<std::string> lines;
    for (const auto& [who, latest] : latest_by(machine_.legs, &timeline::PlayerLeg::who)) {
      if (latest->presence == timeline::Presence::absent) {
        lines.push_back(since(who + ": not in the game", latest->at));
        continue;
      }
      const Point point = latest->leg.at(snapshot_.at);
      std::vector<std::string_view> ground;
      for (const Scene& scene : world_.scenes) {
        if (scene.space == latest->space && scene.bounds && scene.bounds->contains(point))
          ground.push_back(scene.name);
      }
      lines.push_back(
          fmt::format("{}: {} {}{}{}{}", who,
                      latest->presence == timeline::Presence::arriving ? "waiting to arrive at" : "at",
                      to_text(point), ground.empty() ? "" : " in ", fmt::join(ground, " and "),
                      point == latest->leg.to ? "" : ", walking to " + to_text(latest->leg.to)));
    }
    return lines;
  }

  std::string memory() const {
    if (!machine_.objects.empty()) {
      const timeline::Reading& objects = machine_.objects.back();
      return fmt::format("{} at the last count ({}); bytes are not measured in a real game",
                         counted(objects.value, "object"), moment_text(objects.at));
    }
    if (machine_.memory.empty()) return "not measured";
    return memory_text({machine_.memory.back().value}, machine_.ceiling);
  }

  void add_frame() {
    if (machine_.frames.empty()) return;
    const timeline::Frames& frames = machine_.frames.back();
    std::vector<Cause> causes = frames.causes;
    std::ranges::stable_sort(causes, std::greater(), &Cause::cost);
    add("frame", cost_text(frames.cost, machine_.budget) + (frames.is_load_time ? ", load time" : ""));
    for (const Cause& cause : causes) {
      const std::string scene = cause.scene ? world_.scenes[cause.scene].name : "";
      add("frame", fmt::format("{} {}", to_text(cause.cost), work_text(cause.work, cause.count, scene)));
    }
  }

  const World& world_;
  const timeline::Machine& machine_;
  const Extras& extras_;
  Snapshot& snapshot_;
};

void SnapshotTaker::on(const Event& event, const Names& names) {
  // Stories round times to a millisecond, and the moment of a line there must include that line.
  const Time last = at_ + 500us;
  const auto* frames = std::get_if<ev::Frames>(&event.what);
  has_later_events_ = has_later_events_ || event.time > last;
  // Frames are told of when they are over.
  if ((frames != nullptr ? frames->start : event.time) > last) return;
  Event own = event;
  own.time = std::min(event.time, last);
  recorder_.on(own, names);
  note_extras(event, names);
}

void SnapshotTaker::note_extras(const Event& event, const Names& names) {
  Extras& extras = extras_[std::string(names[event.peer])];
  if (const auto* needed = std::get_if<ev::Needed>(&event.what)) {
    extras.holders[needed->scene][holder_text(needed->kind, names[needed->holder])] = needed->want;
  } else if (const auto* released = std::get_if<ev::Released>(&event.what)) {
    extras.holders[released->scene].erase(holder_text(released->kind, names[released->holder]));
  } else if (const auto* requested = std::get_if<ev::Requested>(&event.what)) {
    extras.requests[requested->request] =
        fmt::format("{} at {}, and it is not over", happening_text(event.what, setup_.world, names),
                    moment_text(event.time));
  } else if (const auto* answered = std::get_if<ev::Answered>(&event.what)) {
    if (is_final(answered->outcome)) extras.requests.erase(answered->request);
  } else if (const auto* entered = std::get_if<ev::Entered>(&event.what)) {
    extras.level = setup_.world.levels[entered->level].name;
  } else if (const auto* added = std::get_if<ev::LevelAdded>(&event.what); added != nullptr && added->main) {
    extras.level = names[added->level];
  } else if (std::holds_alternative<ev::PowerCut>(event.what)) {
    extras = {};
  }
}

Snapshot SnapshotTaker::take() {
  const timeline::Run run = recorder_.take();
  Snapshot snapshot{.at = at_};
  if (!has_later_events_ && run.end < at_) snapshot = {.at = run.end, .asked_for = at_};
  for (const timeline::Machine& machine : run.machines)
    MachineLines(setup_.world, machine, extras_[machine.peer], snapshot).add_all();
  return snapshot;
}

std::vector<std::string> snapshot_lines(const Snapshot& snapshot) {
  const bool has_machines =
      std::ranges::any_of(snapshot.facts, [](const auto& fact) { return !fact.machine.empty(); });
  const std::string heading =
      "State at " + moment_text(snapshot.at) +
      (snapshot.asked_for ? ", when the run ended, before " + moment_text(*snapshot.asked_for) : "");
  std::vector<std::string> lines;
  for (const Snapshot::Fact* before = nullptr; const Snapshot::Fact& fact : snapshot.facts) {
    const bool is_first = before == nullptr || before->machine != fact.machine;
    const std::string place = fact.machine.empty() ? ", on the host" : ", on " + fact.machine + "'s machine";
    if (is_first && before != nullptr) lines.emplace_back();
    if (is_first) lines.push_back(heading + (has_machines ? place : ""));
    lines.push_back(
        fmt::format("  {:<8} {}", is_first || before->topic != fact.topic ? fact.topic : "", fact.text));
    before = &fact;
  }
  return lines;
}

}  // namespace levelsim
