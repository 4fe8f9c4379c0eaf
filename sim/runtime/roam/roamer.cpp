#include "sim/runtime/roam/roamer.h"

#include <utility>

namespace levelsim {

Roamer::Roamer(Simulation& simulation, std::string_view stream, const RoamWeights& weights)
    : simulation_(simulation), stream_(simulation.choices().stream(stream)), weights_(weights) {}

void Roamer::cancel_waits() {
  for (const WaitId wait : waits_) simulation_.scheduler().cancel(wait);
  waits_.clear();
}

void Roamer::next_step() {
  ++steps_;
  cancel_waits();
  if (stopped_ || simulation_.is_settling()) return;
  ChoiceSource& choices = simulation_.choices();
  choices.mark_step(stream_);
  if (choices.chance(stream_, "go on", {Chance::certain - 1})) step();
}

void Roamer::stop() {
  stopped_ = true;
  next_step();
}

std::int64_t Roamer::draw(std::string_view label, std::int64_t most) {
  return simulation_.choices().between(stream_, label, 0, most);
}

RoamAction Roamer::draw_action() {
  // Replays record how many answers a question had, so session actions are offered only by who takes them.
  const auto offered = static_cast<std::size_t>(RoamAction::kick);
  const std::span<const std::uint64_t> all(weights_.values);
  const bool takes_session_actions =
      std::ranges::any_of(all.subspan(offered), [](std::uint64_t weight) { return weight > 0; });
  return static_cast<RoamAction>(
      simulation_.choices().weighted(stream_, "action", takes_session_actions ? all : all.first(offered)));
}

Callback Roamer::in_this_step(Callback callback) {
  return [self = shared_from_this(), step = steps_, callback = std::move(callback)] {
    if (self->steps_ == step) callback();
  };
}

Callback Roamer::then_next_step() {
  return in_this_step([this] { next_step(); });
}

void Roamer::wait(Duration delay, Callback callback) {
  waits_.push_back(simulation_.scheduler().after(delay, in_this_step(std::move(callback))));
}

void Roamer::wait_until(std::function<bool()> predicate, Callback callback) {
  waits_.push_back(simulation_.scheduler().until(
      [predicate = std::move(predicate)] {
        return predicate() ? PredicateResult::holds : PredicateResult::steady;
      },
      in_this_step(std::move(callback))));
}

void Roamer::wait_for_a_moment(Callback callback) {
  const Callback once = [callback = std::move(callback), called = std::make_shared<bool>(false)] {
    if (!std::exchange(*called, true)) callback();
  };
  switch (draw("when", 3)) {
    case 0: return wait_until([this] { return simulation_.is_ready(); }, [this, once] { wait(1s, once); });
    case 1: return wait(draw("after", 3000) * 10ms, once);
    default: wait_for_trouble(once); wait(30s, once);
  }
}

void Roamer::wait_for_trouble(Callback callback) {
  // Half the draws fall in the first eight frames, where the short-lived states are.
  const std::int64_t drawn = draw("frames", 15);
  const std::int64_t frames = drawn < 8 ? drawn : 8 + draw("more frames", 120);
  const Duration delay = frames * simulation_.platform().frame.budget();
  wait_until([this] { return simulation_.scenes().is_streaming() || !simulation_.is_ready(); },
             [this, delay, callback = std::move(callback)] { wait(delay, callback); });
}

}  // namespace levelsim
