#include "sim/runtime/roam/timed_actions.h"

#include "sim/runtime/net/network.h"

namespace levelsim {

TimedActions::TimedActions(Simulation& host, std::vector<PlacedRoamer> roamers, const RoamWeights& allowed)
    : host_(host),
      stream_(host.choices().stream(timed_stream)),
      roamers_(std::move(roamers)),
      allowed_(allowed) {}

std::optional<Duration> TimedActions::delay_of_next_step() {
  const Time now = host_.clock().now();
  host_.choices().mark_step(stream_);
  const std::optional<Time> fixed = host_.choices().fixed_time(stream_, now);
  return fixed ? std::optional(delay_until(*fixed, now)) : std::nullopt;
}

void TimedActions::go_on() {
  if (host_.is_settling()) return stop();
  std::optional<Duration> delay = delay_of_next_step();
  for (; delay && *delay <= 0s; delay = delay_of_next_step()) {
    begin_step();
    act();
  }
  const Callback again = [self = shared_from_this()] { self->go_on(); };
  const auto is_known = [this] {
    return delay_of_next_step() ? PredicateResult::holds : PredicateResult::steady;
  };
  wait_ = delay ? host_.scheduler().after(*delay, again) : host_.scheduler().until(is_known, again);
}

// The timer of a step that is due has had a place in this frame's order, so a replay must know of the step.
void TimedActions::stop() {
  host_.scheduler().cancel(wait_);
  if (const std::optional<Duration> delay = delay_of_next_step(); delay && *delay <= 0s) begin_step();
}

void TimedActions::begin_step() {
  host_.choices().below(stream_, fixed_time_label, fixed_time_count);
  host_.choices().note_time(stream_, host_.clock().now());
}

void TimedActions::act() {
  ChoiceSource& choices = host_.choices();
  const auto action = static_cast<RoamAction>(choices.weighted(stream_, action_label, allowed_.values));
  const RoamerKind kind = taker_of(action);
  // The roamers of one kind are next to each other.
  auto taker = std::ranges::find(roamers_, kind, &PlacedRoamer::kind);
  SceneId target;
  if (kind == RoamerKind::player) {
    taker += choices.between(stream_, "who", 0, std::ranges::count(roamers_, kind, &PlacedRoamer::kind) - 1);
    const std::size_t number = choices.below(stream_, target_label, host_.setup().world.scenes.size() + 1);
    if (number > 0) target = SceneId(number - 1);
  }
  host_.network().reach(taker->machine);
  taker->roamer->act_out_of_turn(action, target, stream_);
}

}  // namespace levelsim
