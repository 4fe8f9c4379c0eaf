#include "sim/play/roam/roamer.h"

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
  return static_cast<RoamAction>(simulation_.choices().weighted(stream_, "action", weights_.values));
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
      [predicate = std::move(predicate)] { return predicate() ? Reading::holds : Reading::steady; },
      in_this_step(std::move(callback))));
}

void Roamer::wait_for_trouble(Callback callback) {
  // Half the draws fall in the first eight frames, where the short-lived states are.
  const std::int64_t drawn = draw("frames", 15);
  const std::int64_t frames = drawn < 8 ? drawn : 8 + draw("more frames", 120);
  const Duration delay = frames * simulation_.setup().platform.frame.budget();
  wait_until([this] { return simulation_.scenes().is_streaming() || !simulation_.is_ready(); },
             [this, delay, callback = std::move(callback)] { wait(delay, callback); });
}

}  // namespace levelsim
