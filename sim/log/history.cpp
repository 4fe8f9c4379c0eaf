#include "sim/log/history.h"

#include <fmt/core.h>

#include "sim/report/story.h"

namespace levelsim::logs {
namespace {

constexpr std::size_t room_for_subject = 6, room_for_context = 3;

template <class What, class... Kinds>
constexpr bool is_among = (std::is_same_v<What, Kinds> || ...);

}  // namespace

Story FindingOrigin::story(const World& world, const Names& names) const {
  Story story;
  for (const LoggedEvent& entry : entries) {
    story.push_back({entry.line == line ? StoryLine::Kind::finding : StoryLine::Kind::context,
                     entry.event.time,
                     fmt::format("line {}: {}", entry.line, event_text(entry.event, world, names))});
  }
  return story;
}

void EventHistory::RecentEvents::add(const LoggedEvent& entry, std::size_t room) {
  if (entries_.size() < room) return entries_.push_back(entry);
  entries_[oldest_] = entry;
  oldest_ = (oldest_ + 1) % room;
}

void EventHistory::add(const Event& event, const LogRecord& from) {
  file_ = from.file;
  line_ = from.line;
  const LoggedEvent entry{event, from.line};
  const auto field = [&]<class Value>(std::string_view key, const Value& value) {
    if constexpr (std::is_same_v<Value, SceneId>) {
      if (value) scenes_.touch(value).add(entry, room_for_subject);
    } else if constexpr (std::is_same_v<Value, Name>) {
      if (value && (key == "who" || key == "name" || key == "slot"))
        names_.touch(value).add(entry, room_for_subject);
    }
  };
  std::visit(
      [&]<class What>(const What& what) {
        using namespace ev;
        if constexpr (is_among<What, Moved, Joined, Arrived>) {
          moves_.add(entry, room_for_context);
        } else if constexpr (!is_among<What, Frames, Memory, Bodies, Sent, Received>) {
          What::fields(what, field);
        }
        if constexpr (is_among<What, PhaseBegan, Requested, Placed, PowerCut, Ended>)
          flow_.add(entry, room_for_context);
        if constexpr (is_among<What, Loaded, Activating, Active, Inactive, Unloaded, ObjectMoved,
                               ObjectSpawned, ObjectDestroyed>) {
          streaming_.add(entry, room_for_context);
        }
      },
      event.what);
}

FindingOrigin EventHistory::origin_of(const Finding& finding, SceneId scene, Name name) const {
  FindingOrigin origin{file_, 0, {}};
  const auto tell_of = [&](const RecentEvents& latest) {
    origin.entries.insert(origin.entries.end(), latest.entries().begin(), latest.entries().end());
  };
  tell_of(scenes_[scene]);
  tell_of(names_[name]);
  const bool knows_subject = !origin.entries.empty();
  const FindingKind kind = finding.kind;
  const bool is_of_flow =
      kind == FindingKind::soft_lock || kind == FindingKind::lost_request || kind == FindingKind::overlap;
  if (!knows_subject) tell_of(is_of_flow ? flow_ : streaming_);

  // These kinds show in the line that is being read. Any other finding goes back to what its subject did
  // last.
  if (kind != FindingKind::hitch && kind != FindingKind::late_scene && kind != FindingKind::out_of_memory &&
      kind != FindingKind::no_ground && (knows_subject || is_of_flow)) {
    for (const LoggedEvent& entry : origin.entries) {
      const bool is_ending = std::holds_alternative<ev::Ended>(entry.event.what);
      if (entry.event.time <= finding.at && !is_ending) origin.line = std::max(origin.line, entry.line);
    }
  }
  if (origin.line == 0) origin.line = line_;

  if (kind == FindingKind::late_scene || kind == FindingKind::wrong_needs) {
    tell_of(moves_);
  } else if (kind != FindingKind::hitch) {
    tell_of(flow_);
  }
  std::vector<LoggedEvent>& entries = origin.entries;
  std::ranges::sort(entries, {}, &LoggedEvent::line);
  const auto same_line = [](const LoggedEvent& a, const LoggedEvent& b) { return a.line == b.line; };
  entries.erase(std::unique(entries.begin(), entries.end(), same_line), entries.end());
  return origin;
}

void EventHistory::forget_others(const check::NamesInUse& names_in_use) {
  for (auto& [name, latest] : names_) {
    if (!names_in_use.keeps(name)) latest = {};
  }
}

void EventHistory::on(const check::NamesInUse& names_in_use) const {
  const auto keep = [&](const RecentEvents& latest) {
    for (const LoggedEvent& entry : latest.entries()) names_in_use.keep_all(entry.event);
  };
  for (const auto& scene : scenes_) keep(scene.value);
  for (const auto& name : names_) keep(name.value);
  for (const RecentEvents* latest : {&flow_, &moves_, &streaming_}) keep(*latest);
}

}  // namespace levelsim::logs
