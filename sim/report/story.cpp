#include "sim/report/story.h"

#include <algorithm>

#include "sim/report/event_text.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

template <class... Kinds>
bool is_any_of(const Event& event) {
  return (std::holds_alternative<Kinds>(event.what) || ...);
}

}  // namespace

void StoryTeller::on(const Event& event, const Names& names) {
  if (is_any_of<ev::Frames, ev::Memory, ev::CleanedUp>(event)) return;
  const bool is_step = is_any_of<ev::Acted, ev::FaultInjected>(event);
  if (!is_step && !is_any_of<ev::PhaseBegan, ev::PowerCut>(event) &&
      !event_mentions(event, focus_.subject, world_, names)) {
    return;
  }

  Window& window = is_step ? steps_ : context_;
  const bool is_after = event.time > focus_.at;
  if (is_after && window.after.size() == window.room_after) {
    ++window.dropped_after;
    return;
  }
  const StoryLine::Kind kind = is_step ? StoryLine::Kind::step : StoryLine::Kind::context;
  (is_after ? window.after : window.before)
      .push_back({sequence_++, {kind, event.time, event_text(event, world_, names)}});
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

}  // namespace levelsim
