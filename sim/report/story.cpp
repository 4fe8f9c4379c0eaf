#include "sim/report/story.h"

#include <algorithm>
#include <utility>

#include "levelsim/message_text.h"
#include "sim/base/escape.h"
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
                   ev::PlayerSeen, ev::Counted, ev::DelayedEnded>(event);
}

bool belongs_in_any_story(const Event& event) {
  return is_any_of<ev::PhaseBegan, ev::PowerCut, ev::Connected, ev::Disconnected, ev::Partitioned>(event) ||
         is_any_of<ev::Crossed, ev::LevelAdded, ev::LevelRemoved, ev::FileRequested, ev::FileLoaded,
                   ev::Covered, ev::Halted, ev::EngineFailed, ev::GameQuit, ev::Tried, ev::Stuck,
                   ev::Doubted>(event);
}

// An answer that only says that a request is under way repeats the step and the phase.
bool is_drivers_command(const Event& event) {
  const auto* answered = std::get_if<ev::Answered>(&event.what);
  if (answered != nullptr) return answered->outcome != Outcome::started;
  return is_any_of<ev::LoadRequested, ev::LoadCancelled, ev::LoadAbandoned, ev::UnloadRequested,
                   ev::SceneReset, ev::StateApplied, ev::PlayerStateApplied, ev::SaveRestored, ev::FileStep>(
      event);
}

// What holds up a remote player's machine is about that player too.
std::vector<std::string_view> story_subjects(const Event& event, const World& world, const Names& names) {
  std::vector<std::string_view> subjects = event_subjects(event, world, names);
  if (event.peer && is_any_of<ev::Loaded, ev::LoadFailed, ev::WaitOpened, ev::WaitClosed, ev::HandlerEnded,
                              ev::Blocked, ev::ScriptError, ev::Died, ev::Left>(event))
    subjects.push_back(names[event.peer]);
  return subjects;
}

// These arise within one machine, so what the others do and say meanwhile would only crowd the story.
bool is_of_one_machine(FindingKind kind) {
  using enum FindingKind;
  constexpr std::array kinds{hitch,     late_scene,  thrash,          leak,  out_of_memory,
                             no_ground, wrong_needs, unloaded_in_use, growth};
  return std::ranges::count(kinds, kind) > 0;
}

// Any other finding has the commands that name its scene.
bool wants_all_commands(const Finding& finding, const World& world) {
  return finding.kind == FindingKind::out_of_memory ||
         std::ranges::count(world.scenes, finding.subject, &Scene::name) == 0;
}

// Core's own message in words, a driver's text as it is, and any other bytes by their number.
std::string message_content(const ev::Sent& sent, const World& world) {
  constexpr std::size_t longest = 120;
  std::optional<std::string> text = message_text(sent.data, world);
  if (!text && !sent.data.empty() && printable(sent.data).size() < 2 * sent.data.size()) text = sent.data;
  if (!text) return "a message of " + to_text(sent.bytes);
  return "\"" + (text->size() > longest ? text->substr(0, longest) + "..." : *text) + "\"";
}

}  // namespace

StoryTeller::StoryTeller(const World& world, const std::vector<Finding>& findings) : world_(world) {
  for (const Finding& finding : findings) {
    const std::size_t place = drafts_.size();
    drafts_.push_back({finding});
    all_.push_back(place);
    by_subject_[finding.subject].push_back(place);
    if (wants_all_commands(finding, world)) wanting_commands_.push_back(place);
    if (!is_of_one_machine(finding.kind)) wanting_messages_.push_back(place);
  }
}

void StoryTeller::on(const Event& event, const Names& names) {
  // A player who looks for a way out pauses and resumes a real game many times.
  is_looking_for_way_out_ = is_looking_for_way_out_ || is_any_of<ev::Tried>(event);
  if (is_looking_for_way_out_ && is_any_of<ev::Tried, ev::Halted>(event)) return;
  if (drafts_.empty() || belongs_in_no_story(event)) return;
  if (event.peer) clients_.emplace(names[event.peer]);
  ++sequence_;
  text_.clear();
  content_.clear();
  if (is_any_of<ev::Sent, ev::Received>(event)) return offer_message(event, names);
  if (is_story_step(event)) return offer(all_, Thread::steps, event, names);
  if (is_any_of<ev::Logged>(event)) return offer(all_, Thread::log, event, names);
  if (is_any_of<ev::Entered>(event)) return offer(all_, Thread::levels, event, names);
  if (belongs_in_any_story(event)) return offer(all_, Thread::context, event, names);
  const bool is_command = is_drivers_command(event);
  if (is_command) offer(wanting_commands_, Thread::commands, event, names);
  for (const std::string_view subject : story_subjects(event, world_, names)) {
    if (const auto drafts = by_subject_.find(subject); drafts != by_subject_.end())
      offer(drafts->second, is_command ? Thread::commands : Thread::context, event, names);
  }
}

// A finding on a remote player's machine, or about that player, has no bearing on the other remote players.
bool StoryTeller::concerns_client(const Finding& finding, std::string_view client) const {
  if (!finding.peer.empty()) return finding.peer == client;
  return finding.subject == client || !clients_.contains(finding.subject);
}

void StoryTeller::offer(const std::vector<std::size_t>& drafts, Thread thread, const Event& event,
                        const Names& names) {
  const std::string_view peer = names[event.peer];
  for (const std::size_t place : drafts) {
    const Finding& focus = drafts_[place].focus;
    const bool bears =
        is_of_one_machine(focus.kind) ? peer == focus.peer : !event.peer || concerns_client(focus, peer);
    if (bears || thread == Thread::steps) note(drafts_[place], thread, event, names);
  }
}

void StoryTeller::offer_message(const Event& event, const Names& names) {
  if (wanting_messages_.empty()) return;
  const std::string own(event.peer ? names[event.peer] : host_name);
  std::string other;
  if (const auto* sent = std::get_if<ev::Sent>(&event.what)) {
    other = names[sent->to];
    content_ = in_flight_[{own, other, sent->id}] = message_content(*sent, world_);
  } else {
    const auto& received = std::get<ev::Received>(event.what);
    other = names[received.from];
    if (const auto message = in_flight_.extract({other, own, received.id})) content_ = message.mapped();
  }
  for (const std::size_t place : wanting_messages_) {
    if (concerns_client(drafts_[place].focus, event.peer ? own : other))
      note(drafts_[place], Thread::messages, event, names);
  }
}

void StoryTeller::note(Draft& draft, Thread thread, const Event& event, const Names& names) {
  struct Room {
    std::size_t before, after;
  };
  constexpr std::array<Room, thread_count> rooms{{{30, 10}, {12, 4}, {3, 1}, {6, 2}, {8, 2}, {12, 3}}};
  if (std::exchange(draft.last_noted, sequence_) == sequence_) return;
  Window& window = draft.windows.at(static_cast<std::size_t>(thread));
  const Room& room = rooms.at(static_cast<std::size_t>(thread));
  const bool is_after = event.time > draft.focus.at;
  // Long after the finding, what the driver does has no bearing on it.
  if ((thread == Thread::levels || thread == Thread::commands || thread == Thread::messages) &&
      event.time - 5s > draft.focus.at)
    return;
  if (is_after && window.after.size() == room.after) {
    ++window.dropped_after;
    return;
  }
  using Kind = StoryLine::Kind;
  const Kind kind = thread == Thread::steps ? Kind::step : thread == Thread::log ? Kind::log : Kind::context;
  if (text_.empty()) text_ = event_text(event, world_, names, content_);
  (is_after ? window.after : window.before)
      .push_back({sequence_, {kind, event.time, text_, std::string(names[event.peer])}});
  if (window.before.size() > room.before) {
    window.before.pop_front();
    ++window.dropped_before;
  }
}

Story StoryTeller::story(std::size_t finding, bool happened) const {
  const Draft& draft = drafts_.at(finding);
  Story story;
  const auto add_gaps = [&](std::int64_t Window::*dropped, const std::string& when) {
    for (const auto& [thread, thing] : {std::pair(Thread::steps, " step"), {Thread::log, " logged line"}}) {
      if (const std::int64_t count = draft.windows.at(static_cast<std::size_t>(thread)).*dropped; count > 0)
        story.push_back({StoryLine::Kind::gap, {}, "(" + counted(count, when + thing) + ")"});
    }
  };
  const auto add_in_order = [&](std::deque<Entry> Window::*side) {
    std::vector<Entry> entries;
    for (const Window& window : draft.windows) std::ranges::copy(window.*side, std::back_inserter(entries));
    std::ranges::sort(entries, {}, &Entry::sequence);
    for (Entry& entry : entries) story.push_back(std::move(entry.line));
  };

  add_gaps(&Window::dropped_before, "earlier");
  add_in_order(&Window::before);
  if (happened)
    story.push_back({StoryLine::Kind::finding, draft.focus.at, finding_title(draft.focus), draft.focus.peer});
  add_in_order(&Window::after);
  add_gaps(&Window::dropped_after, "later");
  return story;
}

}  // namespace levelsim
