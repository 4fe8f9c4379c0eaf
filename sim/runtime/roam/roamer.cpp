#include "sim/runtime/roam/roamer.h"

#include <utility>

#include "sim/runtime/net/network.h"

namespace levelsim {

RoamerKind taker_of(RoamAction action) {
  switch (action) {
    case RoamAction::pause:
    case RoamAction::save:
    case RoamAction::transition:
    case RoamAction::restart:
    case RoamAction::mash: return RoamerKind::game;
    case RoamAction::kick:
    case RoamAction::quit:
    case RoamAction::shutdown:
    case RoamAction::mark: return RoamerKind::session;
    case RoamAction::door: return RoamerKind::doors;
    default: return RoamerKind::player;
  }
}

RoamWeights weights_of(RoamerKind kind, RoamWeights weights) {
  for (const RoamAction action : all_of<RoamAction>()) {
    if (taker_of(action) != kind) weights[action] = 0;
  }
  return weights;
}

RoamOdds odds_of(RoamerKind kind, const RoamOdds& odds) {
  return {weights_of(kind, odds.drawn), weights_of(kind, odds.allowed)};
}

bool has_any(const RoamWeights& weights) { return weights != RoamWeights{}; }

bool has_only_walks(RoamWeights weights) {
  return std::exchange(weights[RoamAction::walk], 0) > 0 && !has_any(weights);
}

// Timers that are due at the very same time are listed in the order in which they were set, which differs
// between a steered run and its replay. The odd lead keeps these apart from all others.
Duration delay_until(Time fixed, Time now) {
  constexpr Duration lead = 314'159ns;
  return fixed - lead - now;
}

Roamer::Roamer(Simulation& simulation, std::string_view stream, const RoamOdds& odds)
    : simulation_(simulation),
      choices_(simulation.network().look(host_machine).choices()),
      stream_(simulation.choices().stream(stream)),
      details_(stream_),
      odds_(odds) {}

void Roamer::end_step() {
  ++steps_;
  for (const WaitId wait : waits_) simulation_.scheduler().cancel(wait);
  waits_.clear();
}

void Roamer::next_step() {
  end_step();
  details_ = stream_;
  is_fixed_ = false;
  if (stopped_ || simulation_.is_settling()) return;
  choices_.mark_step(stream_);
  if (!choices_.chance(stream_, go_on_label, {Chance::certain - 1})) return;
  choices_.note_time(stream_, simulation_.clock().now());
  step();
}

void Roamer::step() {
  wait_for_a_moment([this] {
    take(draw_action(), {});
    next_step();
  });
}

void Roamer::act_out_of_turn(RoamAction action, SceneId target, StreamId details) {
  details_ = details;
  take(action, target);
  details_ = stream_;
}

void Roamer::stop() {
  stopped_ = true;
  end_step();
}

std::int64_t Roamer::draw(std::string_view label, std::int64_t most) {
  return choices_.between(details_, label, 0, most);
}

std::size_t Roamer::draw_weighted(std::string_view label, std::span<const std::uint64_t> weights) {
  return choices_.weighted(details_, label, weights);
}

RoamAction Roamer::draw_action() {
  choices_.note_time(stream_, simulation_.clock().now());
  return static_cast<RoamAction>(
      draw_weighted(action_label, (is_fixed_ ? odds_.allowed : odds_.drawn).values));
}

std::optional<Duration> Roamer::draw_fixed_delay() {
  const Time now = simulation_.clock().now();
  const std::optional<Time> fixed = choices_.fixed_time(stream_, now);
  if (!fixed) return std::nullopt;
  is_fixed_ = true;
  choices_.below(stream_, fixed_time_label, fixed_time_count);
  choices_.note_time(stream_, std::max(*fixed, now));
  return delay_until(*fixed, now);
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
  if (const std::optional<Duration> delay = draw_fixed_delay()) return wait(*delay, std::move(callback));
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
