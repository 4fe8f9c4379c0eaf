#include "sim/report/story.h"

#include <algorithm>

#include "sim/report/wording.h"

namespace levelsim {
namespace {

template <class... Kinds>
bool is_any_of(const Event& event) {
  return (std::holds_alternative<Kinds>(event.what) || ...);
}

bool is_story_step(const Event& event) { return is_any_of<ev::Acted, ev::FaultInjected, ev::Played>(event); }

bool belongs_in_no_story(const Event& event) {
  return is_any_of<ev::Frames, ev::Memory, ev::CleanedUp, ev::Offered, ev::SceneSeen, ev::Shaded,
                   ev::PlayerSeen, ev::Counted>(event);
}

bool belongs_in_any_story(const Event& event) {
  return is_story_step(event) ||
         is_any_of<ev::PhaseBegan, ev::PowerCut, ev::Connected, ev::Disconnected, ev::Partitioned>(event) ||
         is_any_of<ev::Crossed, ev::LevelAdded, ev::LevelRemoved, ev::FileRequested, ev::FileLoaded,
                   ev::Covered, ev::Halted, ev::EngineFailed, ev::GameQuit, ev::Tried, ev::Stuck>(event);
}

// What happens on a remote player's machine is about that player too.
std::vector<std::string_view> story_subjects(const Event& event, const World& world, const Names& names) {
  std::vector<std::string_view> subjects = event_subjects(event, world, names);
  if (event.peer) subjects.push_back(names[event.peer]);
  std::ranges::sort(subjects);
  subjects.erase(std::unique(subjects.begin(), subjects.end()), subjects.end());
  return subjects;
}

// The other kinds arise within one machine, so what the rest do meanwhile would only crowd the story.
bool spans_machines(FindingKind kind) {
  return kind == FindingKind::soft_lock || kind == FindingKind::timeout || kind == FindingKind::assertion ||
         (kind >= FindingKind::disagreement && kind <= FindingKind::dropped_peer);
}

}  // namespace

void StoryTeller::on(const Event& event, const Names& names) {
  if (belongs_in_no_story(event)) return;
  std::string text;
  if (belongs_in_any_story(event) ||
      std::ranges::count(story_subjects(event, world_, names), focus_.subject) > 0)
    note(event, names, text);
}

void StoryTeller::note(const Event& event, const Names& names, std::string& text) {
  const bool is_step = is_story_step(event);
  // A player who looks for a way out pauses and resumes a real game many times.
  is_looking_for_way_out_ = is_looking_for_way_out_ || is_any_of<ev::Tried>(event);
  if (is_looking_for_way_out_ && is_any_of<ev::Tried, ev::Halted>(event)) return;
  if (!is_step && names[event.peer] != focus_.peer && !spans_machines(focus_.kind)) return;
  if (is_any_of<ev::Sent, ev::Received>(event) && focus_.kind != FindingKind::early_message) return;

  Window& window = is_step ? steps_ : context_;
  const bool is_after = event.time > focus_.at;
  if (is_after && window.after.size() == window.room_after) {
    ++window.dropped_after;
    return;
  }
  const StoryLine::Kind kind = is_step ? StoryLine::Kind::step : StoryLine::Kind::context;
  if (text.empty()) text = event_text(event, world_, names);
  (is_after ? window.after : window.before).push_back({sequence_++, {kind, event.time, text}});
  if (window.before.size() > window.room_before) {
    window.before.pop_front();
    ++window.dropped_before;
  }
}

Story StoryTeller::story(bool happened) const {
  Story story;
  const auto add_gap = [&](std::int64_t steps, std::string_view thing) {
    if (steps > 0) story.push_back({StoryLine::Kind::gap, {}, "(" + counted(steps, thing) + ")"});
  };
  const auto add_in_order = [&](const std::deque<Entry>& steps, const std::deque<Entry>& context) {
    std::vector<Entry> entries;
    std::ranges::merge(steps, context, std::back_inserter(entries), {}, &Entry::sequence, &Entry::sequence);
    for (Entry& entry : entries) story.push_back(std::move(entry.line));
  };

  add_gap(steps_.dropped_before, "earlier step");
  add_in_order(steps_.before, context_.before);
  if (happened) story.push_back({StoryLine::Kind::finding, focus_.at, finding_title(focus_)});
  add_in_order(steps_.after, context_.after);
  add_gap(steps_.dropped_after, "later step");
  return story;
}

StoryTellers::StoryTellers(const World& world, const std::vector<Finding>& findings) : world_(world) {
  tellers_.reserve(findings.size());
  for (const Finding& finding : findings) {
    by_subject_.emplace(finding.subject, tellers_.size());
    tellers_.emplace_back(world, finding);
  }
}

void StoryTellers::on(const Event& event, const Names& names) {
  if (tellers_.empty() || belongs_in_no_story(event)) return;
  std::string text;
  if (belongs_in_any_story(event)) {
    for (StoryTeller& teller : tellers_) teller.note(event, names, text);
    return;
  }
  for (const std::string_view subject : story_subjects(event, world_, names)) {
    for (auto [entry, end] = by_subject_.equal_range(subject); entry != end; ++entry)
      tellers_[entry->second].note(event, names, text);
  }
}

}  // namespace levelsim
