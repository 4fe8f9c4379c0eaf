#include "sim/search/climb/climb_lane.h"

#include <algorithm>
#include <utility>

#include "sim/search/tally.h"

namespace levelsim {

// Notes for each draw the time of the last event before it.
class ClimbLane::WatchedChoices final : public ChoiceSource {
 public:
  WatchedChoices(std::unique_ptr<ChoiceSource> source, ClimbLane& lane)
      : source_(std::move(source)), lane_(lane) {}

  StreamId stream(std::string_view name) override {
    if (lane_.spotter_) lane_.spotter_->on_stream(name, lane_.now_);
    return source_->stream(name);
  }
  void mark_step(StreamId stream) override { source_->mark_step(stream); }
  std::uint64_t answer(const Question& question) override {
    lane_.times_.push_back(lane_.now_);
    return source_->answer(question);
  }

 private:
  std::unique_ptr<ChoiceSource> source_;
  ClimbLane& lane_;
};

Parent ClimbLane::Foothold::as_parent(Generator& dice) const {
  const Time moment = moments[dice.below(moments.size())];
  return {tapes, static_cast<std::size_t>(std::ranges::upper_bound(times, moment) - times.begin())};
}

const ClimbLane::Foothold& ClimbLane::pick_foothold(Generator& dice) const {
  if (promising_ && dice.below(2) == 0) return *promising_;
  EnumMap<Peak, std::uint64_t> odds;
  for (const auto& [peak, foothold] : footholds_) odds[peak] = peak == Peak::frame && !promising_ ? 3 : 1;
  return footholds_.at(static_cast<Peak>(dice.answer({.count = count_of<Peak>, .weights = odds.values})));
}

Mutant ClimbLane::next_mutant(Generator& dice) {
  if (aims_left_ > 0 && promising_->height > footholds_.at(Peak::frame).height && dice.below(2) == 0) {
    --aims_left_;
    const Aim aim{promising_->moments.front(), delays_, setup_.platform.frame.budget()};
    return aim_resets(promising_->as_parent(dice), promising_->times, aim, dice);
  }
  const Parent parent = pick_foothold(dice).as_parent(dice);
  const Parent donor = pick_foothold(dice).as_parent(dice);
  return mutate(parent, donor, dice);
}

std::unique_ptr<ChoiceSource> ClimbLane::choices(std::uint64_t seed) {
  // Fresh runs give the climb a start, and later a way off a low hill.
  constexpr std::int64_t fresh_at_first = 8, fresh_one_in = 10;
  seed_ = seed;
  mutant_.reset();
  lookout_ = {};
  if (setup_.platform.costs.reset > 0s) spotter_.emplace(setup_, delays_);
  now_ = {};
  times_.clear();
  if (++runs_ <= fresh_at_first || runs_ % fresh_one_in == 0)
    return std::make_unique<WatchedChoices>(std::make_unique<RandomChoices>(seed), *this);

  Generator dice(seed);
  mutant_ = next_mutant(dice);
  OffTape off_tape{.seed = seed};
  if (mutant_->goes_on) off_tape.patience = 0;
  return std::make_unique<WatchedChoices>(std::make_unique<TapePlayer>(mutant_->tapes, off_tape), *this);
}

EventObserver ClimbLane::observer() {
  return [this](const Event& event, const Names& /*names*/) {
    now_ = event.time;
    lookout_.on(event);
    if (spotter_) spotter_->on(event);
  };
}

void ClimbLane::learn_promise(const RunOutcome& outcome) {
  constexpr int aims_at_a_frame = 6;
  if (!spotter_ || spotter_->promise() == 0s || !footholds_.contains(Peak::frame)) return;
  const std::int64_t promise = spotter_->promise().count();
  if (promising_ && promise < promising_->height) return;
  if (!promising_ || promise > promising_->height) aims_left_ = aims_at_a_frame;
  promising_ = {promise, outcome.tapes, times_, {spotter_->target()}};
}

void ClimbLane::learn(const RunOutcome& outcome) {
  news_.add({.players = lookout_.most_players(), .holds_scenes = lookout_.holds_scenes()});
  for (const Peak peak : all_of<Peak>()) {
    const std::optional<std::int64_t> height = height_of(peak, outcome.verdict);
    if (!height) continue;
    const auto [known, is_first] = footholds_.try_emplace(peak);
    Foothold& foothold = known->second;
    if (!is_first && *height < foothold.height) continue;
    if (is_first || *height > foothold.height) news_.summits[peak] = {*height, seed_, outcome.tapes};
    // An equal run takes over too, so that the climb wanders across a plateau.
    foothold = {*height, outcome.tapes, times_, lookout_.moments_of(peak, outcome.verdict)};
  }
  learn_promise(outcome);
}

void ClimbLane::report(Tally& tally) { tally.extremes.add(std::exchange(news_, {})); }

}  // namespace levelsim
