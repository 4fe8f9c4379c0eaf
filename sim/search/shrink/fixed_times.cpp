#include <algorithm>
#include <bit>
#include <utility>

#include "sim/runtime/roam/roam.h"
#include "sim/search/magnitude.h"
#include "sim/search/shrink/attempts.h"

namespace levelsim {
namespace {

struct TimedStep {
  Time at;
  std::size_t stream, from, to;  // a place in `Tapes::streams`, and its draws there
};

// In order of time.
std::vector<TimedStep> timed_steps(const Tapes& tapes) {
  std::vector<TimedStep> steps;
  for (std::size_t stream = 0; stream < tapes.streams.size(); ++stream) {
    const std::vector<Draw>& draws = tapes.streams[stream].draws;
    std::size_t to = draws.size();
    for (std::size_t from = to; from-- > 0;) {
      if (draws[from].acts_at != never) steps.push_back({draws[from].acts_at, stream, from, to});
      if (draws[from].starts_step) to = from;
    }
  }
  std::ranges::sort(steps, {},
                    [](const TimedStep& step) { return std::tuple(step.at, step.stream, step.from); });
  return steps;
}

// A step's fixed time is its first answer, or else its second.
void append_at_fixed_time(std::vector<Draw>& draws, std::span<const Draw> step, LabelId label, Time at) {
  const auto milliseconds = static_cast<std::uint64_t>(at.time_since_epoch() / 1ms);
  const Draw fixed{.value = std::min(milliseconds, fixed_time_count - 1), .label = label};
  draws.push_back(step.front());
  if (step.front().label == label) {
    draws.back().value = std::max<std::uint64_t>(fixed.value, 1);
  } else {
    draws.push_back(fixed);
  }
  for (const Draw& draw : step.subspan(1)) {
    if (draw.label != label) draws.push_back(draw);
  }
}

// Streams without timed steps stay as they are. The others get just these steps, at their times.
Tapes with_only(const Tapes& tapes, std::vector<TimedStep> steps) {
  Tapes edited = tapes;
  const LabelId label = label_in(edited, fixed_time_label);
  for (Tape& tape : edited.streams) {
    if (std::ranges::any_of(tape.draws, [](const Draw& draw) { return draw.acts_at != never; }))
      tape.draws.clear();
  }
  std::ranges::sort(steps, {}, &TimedStep::from);
  for (const TimedStep& step : steps) {
    append_at_fixed_time(edited.streams[step.stream].draws,
                         std::span(tapes.streams[step.stream].draws).subspan(step.from, step.to - step.from),
                         label, step.at);
  }
  return edited;
}

// Deletes those of the steps from `first` up to `last` that `goes` picks.
template <class Goes>
bool offer_without(Attempts& attempts, std::size_t first, std::size_t last, const Goes& goes) {
  const std::vector<TimedStep> steps = timed_steps(attempts.tapes());
  std::vector<TimedStep> kept;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (i < first || i >= last || !goes(steps[i])) kept.push_back(steps[i]);
  }
  return kept.size() < steps.size() && attempts.offer(with_only(attempts.tapes(), std::move(kept)));
}

// From the end backwards, so that a deletion leaves the places still to try as they were.
template <class Goes>
void delete_timed_blocks(Attempts& attempts, std::size_t size, const Goes& goes) {
  for (std::size_t last = timed_steps(attempts.tapes()).size(); last > 0 && attempts.may_continue();) {
    const std::size_t first = last - std::min(last, size);
    offer_without(attempts, first, last, goes);
    last = first;
  }
}

// Actions with fewer steps of the story that may do what mattered. Whoever leaves has to join again.
std::vector<RoamAction> simpler_than(RoamAction action) {
  switch (action) {
    case RoamAction::leave: return {RoamAction::die};
    case RoamAction::leave_dead: return {RoamAction::die, RoamAction::leave};
    case RoamAction::mash: return {RoamAction::restart, RoamAction::transition, RoamAction::save};
    case RoamAction::shutdown: return {RoamAction::kick};
    default: return {};
  }
}

// Where a step that came at `time` in one run belongs in another: as long after the same milestone.
Time time_in_other_run(Time time, const std::vector<Milestone>& own, const std::vector<Milestone>& other) {
  const auto end = std::ranges::lower_bound(own, time, {}, &Milestone::time);
  if (end == own.begin()) return time;
  const Milestone& anchor = *std::prev(end);
  auto left = std::ranges::count(own.begin(), end, anchor.what, &Milestone::what);
  Time moved = time;
  for (const Milestone& milestone : other) {
    if (milestone.what == anchor.what && left-- > 0) moved = milestone.time + (time - anchor.time);
  }
  return moved;
}

// Each run shows where the milestones have got to, and each moved step may move those after it.
void delete_following_milestones(Attempts& attempts, std::size_t index) {
  constexpr int most_rounds = 4;
  std::vector<TimedStep> kept = timed_steps(attempts.tapes());
  if (index >= kept.size()) return;
  kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(index));
  std::vector<TimedStep> moved = kept;
  for (int round = 0; round < most_rounds; ++round) {
    if (attempts.offer(with_only(attempts.tapes(), moved)) || attempts.latest_timeline().milestones.empty())
      return;
    for (std::size_t i = index; i < kept.size(); ++i)
      moved[i].at = time_in_other_run(kept[i].at, attempts.timeline().milestones,
                                      attempts.latest_timeline().milestones);
  }
}

// The draw that says which action a step takes, or null.
Draw* action_of(Tapes& tapes, const TimedStep& step) {
  const LabelId label = label_in(tapes, action_label);
  const auto draws = std::span(tapes.streams[step.stream].draws).subspan(step.from, step.to - step.from);
  const auto found = std::ranges::find(draws, label, &Draw::label);
  return found == draws.end() ? nullptr : &*found;
}

void end_stream_with(std::vector<TimedStep>& steps, TimedStep last) {
  std::erase_if(steps,
                [&](const TimedStep& step) { return step.stream == last.stream && step.from > last.from; });
}

// The part that matters may be any that followed closely, and may matter only if the roamer does no more.
bool replace_action(Attempts& attempts, std::size_t index, RoamAction simpler) {
  constexpr Duration closely = 500ms;
  constexpr std::size_t most_times = 8;
  Tapes tapes = attempts.tapes();
  std::vector<TimedStep> steps = timed_steps(tapes);
  action_of(tapes, steps[index])->value = static_cast<std::uint64_t>(simpler);
  std::set<Time> times{steps[index].at};
  for (const Time time : attempts.timeline().actions) {
    if (time > steps[index].at && time < steps[index].at + closely && times.size() < most_times)
      times.insert(time);
  }
  return std::ranges::any_of(times, [&](Time time) {
    steps[index].at = time;
    std::vector<TimedStep> fewer = steps;
    end_stream_with(fewer, steps[index]);
    return attempts.offer(with_only(tapes, fewer)) || attempts.offer(with_only(tapes, steps));
  });
}

// Edits the tapes, which keep their shape, and the list of steps that is to be made of them.
void shake_once(Tapes& tapes, std::vector<TimedStep>& steps, Generator& generator) {
  enum Edit : std::uint8_t { drop, end_stream, redraw, move_one, move_rest, edits };
  const std::size_t index = generator.below(steps.size());
  const TimedStep step = steps[index];
  const auto edit = static_cast<Edit>(generator.below(edits));
  if (edit == drop) {
    steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(index));
  } else if (edit == end_stream) {
    end_stream_with(steps, step);
  } else if (edit == redraw) {
    Draw& draw = tapes.streams[step.stream].draws[step.from + generator.below(step.to - step.from)];
    draw.value = generator.below(draw.count);
  } else {
    constexpr std::uint64_t furthest = 255;
    Duration shift = static_cast<std::int64_t>(1 + any_magnitude(furthest, generator)) * 20ms;
    if (generator.below(2) == 0) shift = -std::min(shift, step.at.time_since_epoch());
    for (std::size_t i = index; i < (edit == move_one ? index + 1 : steps.size()); ++i) steps[i].at += shift;
  }
}

}  // namespace

void simplify_actions(Attempts& attempts) {
  for (std::size_t index = 0; attempts.may_continue(); ++index) {
    Tapes tapes = attempts.tapes();
    const std::vector<TimedStep> steps = timed_steps(tapes);
    if (index >= steps.size()) return;
    const Draw* action = action_of(tapes, steps[index]);
    if (action == nullptr) continue;
    for (const RoamAction simpler : simpler_than(static_cast<RoamAction>(action->value))) {
      if (replace_action(attempts, index, simpler)) break;
    }
  }
}

void shake_steps(Attempts& attempts) {
  constexpr std::int64_t short_enough = 4, tries_a_step = 50;
  Generator generator;
  std::int64_t fewest = attempts.steps();
  for (std::int64_t tries = 0;
       fewest > short_enough && tries < tries_a_step * fewest && attempts.may_continue(); ++tries) {
    Tapes tapes = attempts.tapes();
    std::vector<TimedStep> steps = timed_steps(tapes);
    if (steps.empty()) return;
    for (std::uint64_t edits = 1 + generator.below(3); edits > 0 && !steps.empty(); --edits)
      shake_once(tapes, steps, generator);
    attempts.offer_sideways(with_only(tapes, std::move(steps)));
    if (attempts.steps() < std::exchange(fewest, attempts.steps())) tries = 0;
  }
}

void delete_steps_at_fixed_times(Attempts& attempts) {
  const auto any = [](const TimedStep& /*step*/) { return true; };
  for (std::size_t size = std::bit_ceil(timed_steps(attempts.tapes()).size()); size > 1; size /= 2) {
    for (const std::string& stream : attempts.streams()) {
      delete_timed_blocks(attempts, size, [&](const TimedStep& step) {
        return attempts.tapes().streams[step.stream].stream == stream;
      });
    }
    if (size > 2) delete_timed_blocks(attempts, size / 2, any);
  }
  for (std::size_t index = timed_steps(attempts.tapes()).size(); index-- > 0 && attempts.may_continue();)
    delete_following_milestones(attempts, index);
}

void put_off_last_steps(Attempts& attempts) {
  for (const std::string& stream : attempts.streams()) {
    std::vector<TimedStep> steps = timed_steps(attempts.tapes());
    const auto last = std::find_if(steps.rbegin(), steps.rend(), [&](const TimedStep& step) {
      return attempts.tapes().streams[step.stream].stream == stream;
    });
    if (last == steps.rend() || !attempts.may_continue()) continue;
    last->at = never;
    attempts.offer(with_only(attempts.tapes(), std::move(steps)));
  }
}

void close_gaps(Attempts& attempts) {
  const auto offer_earlier = [&](std::uint64_t from, std::uint64_t by) {
    Tapes candidate = attempts.tapes();
    const LabelId label = label_in(candidate, fixed_time_label);
    for (Tape& tape : candidate.streams) {
      for (Draw& draw : tape.draws) {
        if (draw.label == label && draw.value >= from && draw.value < fixed_time_count - 1) draw.value -= by;
      }
    }
    return attempts.offer(candidate);
  };
  // The first fixed time after `time`, or zero.
  const auto next_after = [&](std::uint64_t time) {
    std::uint64_t next = fixed_time_count - 1;
    for (const Tape& tape : attempts.tapes().streams) {
      for (const Draw& draw : tape.draws) {
        if (draw.value > time && attempts.tapes().labels[draw.label] == fixed_time_label)
          next = std::min(next, draw.value);
      }
    }
    return next == fixed_time_count - 1 ? 0 : next;
  };
  // Whole seconds are whole frames at every rate, so the later steps keep their distances.
  constexpr std::uint64_t second = 1000;
  for (std::uint64_t time = 0; next_after(time) != 0 && attempts.may_continue(); time = next_after(time)) {
    const std::uint64_t next = next_after(time);
    for (const std::uint64_t gap : {second, 4 * second, 16 * second}) {
      if (next - time < gap + second || offer_earlier(next, (next - time - gap) / second * second)) break;
    }
  }
}

}  // namespace levelsim
