#include "sim/search/climb/climb.h"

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
    if (lane_.reset_finder_) lane_.reset_finder_->on_stream(name, lane_.now_);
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

Parent ClimbLane::Candidate::as_parent(Generator& random) const {
  const Time moment = moments[random.below(moments.size())];
  return {tapes, static_cast<std::size_t>(std::ranges::upper_bound(times, moment) - times.begin())};
}

const ClimbLane::Candidate& ClimbLane::pick_candidate(Generator& random) const {
  if (reset_candidate_ && random.below(2) == 0) return *reset_candidate_;
  EnumMap<Peak, std::uint64_t> odds;
  for (const auto& [peak, candidate] : candidates_)
    odds[peak] = peak == Peak::frame && !reset_candidate_ ? 3 : 1;
  return candidates_.at(static_cast<Peak>(random.answer({.count = count_of<Peak>, .weights = odds.values})));
}

Mutant ClimbLane::next_mutant(Generator& random) {
  if (aims_left_ > 0 && reset_candidate_->score > candidates_.at(Peak::frame).score && random.below(2) == 0) {
    --aims_left_;
    const Aim aim{reset_candidate_->moments.front(), delays_, setup_.platform.frame.budget()};
    return aim_resets(reset_candidate_->as_parent(random), reset_candidate_->times, aim, random);
  }
  const Parent parent = pick_candidate(random).as_parent(random);
  const Parent donor = pick_candidate(random).as_parent(random);
  return mutate(parent, donor, random);
}

std::unique_ptr<ChoiceSource> ClimbLane::choices(std::uint64_t seed) {
  // Fresh runs give the climb a start, and later a way out of a local maximum.
  constexpr std::int64_t fresh_at_first = 8, fresh_one_in = 10;
  seed_ = seed;
  mutant_.reset();
  watcher_ = {};
  if (setup_.platform.costs.reset > 0s) reset_finder_.emplace(setup_, delays_);
  now_ = {};
  times_.clear();
  if (++runs_ <= fresh_at_first || runs_ % fresh_one_in == 0)
    return std::make_unique<WatchedChoices>(std::make_unique<RandomChoices>(seed), *this);

  Generator random(seed);
  mutant_ = next_mutant(random);
  OffTape off_tape{.seed = seed};
  if (mutant_->goes_on) off_tape.patience = 0;
  return std::make_unique<WatchedChoices>(std::make_unique<TapePlayer>(mutant_->tapes, off_tape), *this);
}

EventObserver ClimbLane::observer() {
  return [this](const Event& event, const Names& /*names*/) {
    now_ = event.time;
    watcher_.on(event);
    if (reset_finder_) reset_finder_->on(event);
  };
}

void ClimbLane::learn_reset_candidate(const RunOutcome& outcome) {
  constexpr int aims_at_a_frame = 6;
  if (!reset_finder_ || reset_finder_->potential() == 0s || !candidates_.contains(Peak::frame)) return;
  const std::int64_t potential = reset_finder_->potential().count();
  if (reset_candidate_ && potential < reset_candidate_->score) return;
  if (!reset_candidate_ || potential > reset_candidate_->score) aims_left_ = aims_at_a_frame;
  reset_candidate_ = {potential, outcome.tapes, times_, {reset_finder_->target()}};
}

void ClimbLane::learn(const RunOutcome& outcome) {
  news_.add({.players = watcher_.most_players(), .holds_scenes = watcher_.holds_scenes()});
  for (const Peak peak : all_of<Peak>()) {
    const std::optional<std::int64_t> score = score_of(peak, outcome.run_result);
    if (!score) continue;
    const auto [known, is_first] = candidates_.try_emplace(peak);
    Candidate& candidate = known->second;
    if (!is_first && *score < candidate.score) continue;
    if (is_first || *score > candidate.score) news_.best_runs[peak] = {*score, seed_, outcome.tapes};
    // An equal run takes over too, so that the climb wanders across a plateau.
    candidate = {*score, outcome.tapes, times_, watcher_.moments_of(peak, outcome.run_result)};
  }
  learn_reset_candidate(outcome);
}

void ClimbLane::report(Tally& tally) { tally.extremes.add(std::exchange(news_, {})); }

}  // namespace levelsim
