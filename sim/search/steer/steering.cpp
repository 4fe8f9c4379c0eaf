#include "sim/search/lane.h"

#include <algorithm>
#include <bit>

#include "sim/search/steer/corpus.h"
#include "sim/search/tape/tape_player.h"

namespace levelsim {
namespace {

// When each draw of a run was made, counted in events.
struct DrawTimes {
  std::int64_t events = 0;
  std::vector<std::int64_t> events_before;
};

class TimedChoices final : public ChoiceSource {
 public:
  TimedChoices(std::unique_ptr<ChoiceSource> source, DrawTimes& times)
      : source_(std::move(source)), times_(times) {
    times_.events = 0;
    times_.events_before.clear();
  }

  StreamId stream(std::string_view name) override { return source_->stream(name); }
  void mark_step(StreamId stream) override { source_->mark_step(stream); }
  std::uint64_t answer(const Question& question) override {
    // Recording one draw more than a corpus can hold tells the corpus that the run is too long.
    if (times_.events_before.size() <= Corpus::most_draws) times_.events_before.push_back(times_.events);
    return source_->answer(question);
  }

 private:
  std::unique_ptr<ChoiceSource> source_;
  DrawTimes& times_;
};

// Picks one of the first `draws` draws. Each order of magnitude of its distance from the last is as likely as
// another.
std::size_t recent_draw(std::size_t draws, Generator& generator) {
  const std::uint64_t span = std::uint64_t{2}
                             << generator.below(static_cast<std::uint64_t>(std::bit_width(draws)));
  return draws - 1 - generator.below(std::min<std::uint64_t>(span, draws));
}

void change_draw(Tapes& tapes, std::size_t order, Generator& generator) {
  for (Tape& tape : tapes.streams) {
    const auto draw = std::ranges::find(tape.draws, order, &Draw::order);
    if (draw == tape.draws.end()) continue;
    const std::uint64_t other = generator.below(draw->count - 1);
    draw->value = other < draw->value ? other : other + 1;
  }
}

class SteeringLane final : public Lane {
 public:
  std::unique_ptr<ChoiceSource> choices(std::uint64_t seed) override {
    return std::make_unique<TimedChoices>(source_for(seed), times_);
  }
  bool follows_seed() const override { return is_plain_; }
  EventObserver observer() override {
    return [this](const Event& event, const Names& /*names*/) { times_.events += event.peer ? 0 : 1; };
  }
  void learn(const RunOutcome& outcome) override {
    corpus_.learn(outcome.tapes, outcome.run_result.coverage.feature_hits, times_.events_before, is_plain_);
  }

 private:
  std::unique_ptr<ChoiceSource> source_for(std::uint64_t seed) {
    Generator generator(~seed);  // apart from the run's own numbers
    const bool may_steer = runs_ >= plain_runs_before_steering && runs_ % 2 == 0;
    ++runs_;
    const std::optional<Corpus::Way> way = may_steer ? corpus_.pick(generator) : std::nullopt;
    is_plain_ = !way;
    if (!way) return std::make_unique<RandomChoices>(seed);

    prefix_ = *way->tapes;
    std::size_t draws = way->draws;
    // The draws that led to a feature may also have ruled out what could follow it.
    const std::uint64_t variation = generator.below(4);
    if (variation == 0) draws = recent_draw(draws, generator);
    if (variation == 1) change_draw(prefix_, recent_draw(draws, generator), generator);
    keep_prefix(prefix_, draws);
    return std::make_unique<TapePlayer>(prefix_, OffTape{.patience = 0, .seed = seed});
  }

  Corpus corpus_;
  std::int64_t runs_ = 0;
  // These describe the latest run.
  bool is_plain_ = true;
  Tapes prefix_;
  DrawTimes times_;
};

}  // namespace

std::unique_ptr<Lane> make_steering_lane(int /*lane*/) { return std::make_unique<SteeringLane>(); }

}  // namespace levelsim
