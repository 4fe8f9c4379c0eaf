#include "sim/search/lane.h"

#include <algorithm>

#include "sim/search/magnitude.h"
#include "sim/search/steer/steered_run.h"
#include "sim/search/steer/variation.h"

namespace levelsim {
namespace {

// How a run that repeats the way to a feature differs from the run that showed it.
enum class Variation : std::uint8_t {
  go_on,           // at random from there
  branch_earlier,  // since the draws that led there may also have ruled out what could follow
  change_recent,   // one answer on the way
  change_cause,    // one answer of the step that the feature seems to depend on
  add_actions,     // a few, shortly before or after it
  do_it_again,  // many times over: the last actions, with the same kinds of answer to that step's questions
};

// The shares of the steered runs that go to each group that has something rare, and to fresh runs.
constexpr std::array<std::uint64_t, count_of<FeatureGroup>> group_shares{4, 8, 1, 12, 1};
constexpr std::uint64_t fresh_share = 5;

// Roaming goes on for this long after the last timed action, in the runs that stop it early.
constexpr Duration aftermath = 5s;

template <std::size_t Count>
std::size_t pick_by(const std::array<std::uint64_t, Count>& odds, Generator& generator) {
  return generator.answer({.count = Count, .weights = odds});
}

class SteeringLane final : public Lane {
 public:
  std::unique_ptr<ChoiceSource> choices(std::uint64_t seed) override {
    Generator generator(~seed);  // apart from the run's own numbers
    is_steered_ = runs_ >= plain_runs_before_steering && runs_ % 2 == 0;
    const std::optional<FeatureGroup> group = is_steered_ ? pick_group(generator) : std::nullopt;
    is_fresh_ = !group;
    group ? return_to(corpora_[*group].pick(generator).value(), seed, generator)
          : start_afresh(seed, generator);
    ++runs_;
    return run_->choices();
  }
  bool follows_seed() const override { return is_fresh_ && !run_->has_interfered(); }
  EventObserver observer() override {
    return [this](const Event& event, const Names& names) { run_->on_event(event, names); };
  }
  // A plain run is just what `run` would play, with no probes in its Lua.
  BranchObserver branch_observer() override {
    if (!is_steered_) return {};
    return [this](std::uint64_t branch) { run_->on_branch(branch); };
  }
  void learn(const RunOutcome& outcome) override {
    FeatureFinder& features = run_->features();
    features.conclude(outcome.run_result, corpora_[FeatureGroup::question]);
    for (const FeatureGroup group : all_of<FeatureGroup>()) {
      if (is_steered_ || group != FeatureGroup::branch)
        corpora_[group].learn(outcome.tapes, features.sightings(group), is_fresh_);
    }
    can_time_actions_ = can_time_actions_ || run_->could_time_actions();
    has_branches_ = has_branches_ || !features.sightings(FeatureGroup::branch).empty();
    frame_ = run_->frame();
    if (!is_steered_) length_ = outcome.run_result.simulated;
  }

 private:
  // Nothing for a fresh run. That is worth a turn only if it can do more than a plain one, which the first
  // steered run finds out.
  std::optional<FeatureGroup> pick_group(Generator& generator) {
    if (runs_ == plain_runs_before_steering) return std::nullopt;
    std::array<std::uint64_t, count_of<FeatureGroup> + 1> odds{};
    for (std::size_t i = 0; i < group_shares.size(); ++i)
      odds[i] = corpora_.values[i].has_a_way() ? group_shares[i] : 0;
    odds.back() = can_time_actions_ ? fresh_share : static_cast<std::uint64_t>(has_branches_);
    if (odds == decltype(odds){}) return std::nullopt;
    const std::size_t picked = pick_by(odds, generator);
    return picked < group_shares.size() ? std::optional(static_cast<FeatureGroup>(picked)) : std::nullopt;
  }

  void start_afresh(std::uint64_t seed, Generator& generator) {
    run_.emplace(Tapes{}, seed, memory_);
    if (!is_steered_) return;
    const Duration wait(
        generator.below(2) == 0 ? 0 : generator.below(static_cast<std::uint64_t>(length_.count())));
    const std::uint64_t count = std::uint64_t{8} << generator.below(5);
    run_->start_timer().watch_from(Time(wait), count, std::uint64_t{8} << generator.below(4));
    if (generator.below(2) == 0) run_->stop_roaming_after(aftermath);
  }

  Variation pick_variation(const Sighting& sighting, Generator& generator) const {
    const std::uint64_t caused = sighting.cause ? 1 : 0, timed = can_time_actions_ ? 1 : 0;
    return static_cast<Variation>(
        pick_by<6>({2, 1, 1, 8 * caused, 4 * timed, (1 + 23 * caused) * timed}, generator));
  }

  void return_to(const Corpus::Way& way, std::uint64_t seed, Generator& generator) {
    const Sighting& sighting = way.sighting;
    const Variation variation = pick_variation(sighting, generator);
    const std::span<const Draw> cause =
        sighting.cause ? step_around(*way.tapes, *sighting.cause) : std::span<const Draw>();
    Tapes prefix = *way.tapes;
    keep_prefix(prefix, variation == Variation::branch_earlier ? recent_draw(sighting.draws, generator)
                                                               : sighting.draws);
    if (variation == Variation::change_recent)
      change_draw(prefix, recent_draw(sighting.draws, generator), frame_, generator);
    if (variation == Variation::change_cause && !cause.empty())
      change_draw(prefix, draw_within(cause, generator), frame_, generator);
    run_.emplace(std::move(prefix), seed, memory_);
    if (generator.below(4) > 0) run_->stop_roaming_after(aftermath);

    ActionTimer& timer = run_->start_timer();
    if (variation == Variation::add_actions) return timer.aim_at(sighting.time, frame_);
    if (variation == Variation::do_it_again) {
      for (const Draw& draw : cause) {
        if (draw.count <= few_answers)
          run_->keep_answer(way.tapes->labels[draw.label], draw.value, sighting.draws);
      }
      timer.keep_to(last_actions(*way.tapes, sighting.draws, 1 + any_magnitude(2, generator)));
      return timer.watch_from(sighting.time, std::uint64_t{64} << generator.below(3), 1);
    }
    const std::uint64_t frames_earlier =
        variation == Variation::branch_earlier ? any_magnitude(127, generator) : 0;
    const std::uint64_t count = 1 + any_magnitude(15, generator);
    timer.watch_from(sighting.time - static_cast<std::int64_t>(frames_earlier) * frame_, count,
                     std::uint64_t{4} << generator.below(3));
  }

  EnumMap<FeatureGroup, Corpus> corpora_;
  TimingMemory memory_;
  std::int64_t runs_ = 0;
  bool can_time_actions_ = false, has_branches_ = false;
  Duration frame_{}, length_{};  // of the latest run, and of the latest plain one
  // These describe the latest run.
  std::optional<SteeredRun> run_;
  bool is_steered_ = false, is_fresh_ = true;
};

}  // namespace

std::unique_ptr<Lane> make_steering_lane(int /*lane*/) { return std::make_unique<SteeringLane>(); }

}  // namespace levelsim
