#include "sim/search/steer/timing.h"

#include <algorithm>
#include <utility>

#include "sim/search/magnitude.h"

namespace levelsim {
namespace {

// Those that change something at once. Most ways of walking take effect only seconds later.
constexpr std::uint64_t worth_of_timing(RoamAction action) {
  switch (action) {
    case RoamAction::teleport:
    case RoamAction::save:
    case RoamAction::transition:
    case RoamAction::restart: return 3;
    case RoamAction::walk:
    case RoamAction::die:
    case RoamAction::leave:
    case RoamAction::pause:
    case RoamAction::kick:
    case RoamAction::quit: return 2;
    case RoamAction::sprint:
    case RoamAction::dither:
    case RoamAction::turn_back:
    case RoamAction::stop:
    case RoamAction::regroup: return 0;
    default: return 1;
  }
}

Time whole_milliseconds(Time time) { return std::chrono::floor<std::chrono::milliseconds>(time); }

// The earliest fixed time that surely falls in a frame after that of `time`.
Time just_after(Time time) { return whole_milliseconds(time) + 2ms; }

}  // namespace

std::uint8_t& TimingMemory::tries(std::uint64_t hash) {
  constexpr std::size_t counts = std::size_t{1} << 16U;
  tries_.resize(counts);
  return tries_[hash % counts];
}

// A sweep starts anywhere, or all lanes would try the same frames.
std::int64_t TimingMemory::sweep(std::uint64_t kind, RoamAction action, Duration frame,
                                 Generator& generator) {
  constexpr std::int64_t usual = 16, longest = 128;
  const auto length = lengths_.find(kind);
  const std::int64_t frames =
      length == lengths_.end() ? usual : std::min(length->second / frame + 1, longest);
  std::uint64_t& place = sweeps_.try_emplace({kind, action}, generator.below(longest)).first->second;
  return static_cast<std::int64_t>(place++) % frames;
}

// Half of the actions are left out of a run, as in roaming's own swarm.
ActionTimer::ActionTimer(TimingMemory& memory, const Situation& situation, std::uint64_t seed)
    : memory_(memory), situation_(situation), generator_(seed), pauses_(generator_.below(3) == 0) {
  for (const RoamAction action : all_of<RoamAction>())
    odds_[action] = generator_.below(2) * worth_of_timing(action);
}

RoamAction ActionTimer::draw_action() {
  ActionOdds odds;
  for (const RoamAction action : all_of<RoamAction>())
    odds[action] = memory_.allowed[action] > 0 ? odds_[action] : 0;
  if (odds == ActionOdds{}) odds = memory_.allowed;
  return static_cast<RoamAction>(generator_.answer({.count = odds.values.size(), .weights = odds.values}));
}

void ActionTimer::add(Step step) {
  step.at = std::max(whole_milliseconds(step.at), Time(1ms));
  last_ = std::max(last_, step.at);
  const bool pauses_first = pauses_ && memory_.allowed[RoamAction::pause] > 0 && !situation_.is_paused() &&
                            step.action != RoamAction::pause && generator_.below(2) == 0;
  const auto place = steps_.insert(std::ranges::upper_bound(steps_, step.at, {}, &Step::at), step);
  if (pauses_first) steps_.insert(place, {step.at, RoamAction::pause, {}, step.is_announced});
}

void ActionTimer::aim_at(Time time, Duration frame) {
  constexpr std::uint64_t furthest = 63;  // frames
  last_ = time;
  for (std::uint64_t left = 1 + any_magnitude(3, generator_); left > 0; --left) {
    const Duration distance = static_cast<std::int64_t>(any_magnitude(furthest, generator_)) * frame;
    const Time at = generator_.below(2) == 0 ? time - distance : just_after(time) + distance;
    add({at, draw_action(), {}});
  }
}

void ActionTimer::watch_from(Time time, std::uint64_t count, std::uint64_t calm) {
  from_ = time;
  left_ = count;
  calm_ = calm;
}

std::array<std::uint8_t*, 3> ActionTimer::tries_of(const Moment& moment, RoamAction action) {
  const auto tries = [&](std::uint64_t part) {
    return &memory_.tries(hash_of_parts(moment.kind, action, part));
  };
  return {tries(moment.subject), tries(situation_.after_requests(RequestKind::transition)),
          tries(situation_.after_requests(RequestKind::restart))};
}

void ActionTimer::on(const Moment& moment) {
  constexpr std::uint64_t eagerness = 4;  // for what has not been tried
  if (left_ == 0 || moment.time < from_ || !steps_.empty()) return;
  const std::uint64_t luck = generator_.below(calm_);
  if (luck >= eagerness) return;
  const auto fewest_tries = [&](RoamAction action) {
    return *std::ranges::min(tries_of(moment, action), {}, [](const std::uint8_t* tries) { return *tries; });
  };
  const RoamAction one = draw_action(), other = draw_action();
  const RoamAction action = fewest_tries(other) < fewest_tries(one) ? other : one;
  if (luck > 0 && fewest_tries(action) > 0) return;

  --left_;
  for (std::uint8_t* tries : tries_of(moment, action)) {
    if (*tries < UINT8_MAX) ++*tries;
  }
  const Duration frame = situation_.frame();
  const std::int64_t frames =
      generator_.below(2) == 0 ? 0 : memory_.sweep(moment.kind, action, frame, generator_);
  add({just_after(moment.time) + frames * frame, action, moment.scene, /*is_announced=*/false});
}

// A replay knows each step in advance, and takes it at the start of a frame.
const ActionTimer::Step* ActionTimer::next(Time now) {
  for (Step& step : steps_) {
    if (!std::exchange(step.is_announced, true)) step.at = std::max(step.at, just_after(now));
  }
  return steps_.empty() ? nullptr : &steps_.front();
}

ActionTimer::Step ActionTimer::take() {
  Step step = steps_.front();
  steps_.pop_front();
  if (!step.target) step.target = situation_.recent_scene(any_magnitude(3, generator_));
  return step;
}

}  // namespace levelsim
