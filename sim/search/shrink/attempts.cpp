#include "sim/search/shrink/attempts.h"

#include <algorithm>

#include "levelsim/hash.h"
#include "sim/base/input_error.h"
#include "sim/check/coverage/coverage.h"
#include "sim/script/sandbox/meter.h"
#include "sim/search/tape/tape_player.h"

namespace levelsim {
namespace {

// Less is simpler, member by member.
struct Complexity {
  std::int64_t steps = 0;
  std::size_t wild = 0;      // answers other than zero
  std::size_t live = 0;      // draws up to each stream's last such answer
  std::size_t lateness = 0;  // prefers activity in the first streams, so that later players can go
  std::vector<std::uint64_t> values;

  std::strong_ordering operator<=>(const Complexity&) const = default;
};

Complexity complexity_of(const RunRecord& run) {
  Complexity complexity{.steps = run.steps};
  std::size_t rank = 0;
  for (const Tape& tape : run.tapes.streams) {
    const std::size_t live = tape.live_size();
    complexity.live += live;
    complexity.lateness += live * rank++;
    for (const Draw& draw : std::span(tape.draws).first(live)) {
      complexity.wild += draw.value != 0 ? 1 : 0;
      complexity.values.push_back(draw.value);
    }
  }
  return complexity;
}

// Equal for tapes that play alike. Trailing zeros are left out, being what a player answers anyway.
std::uint64_t fingerprint(const Tapes& tapes) {
  std::uint64_t hash = 0;
  const auto mix = [&hash](std::uint64_t bits) { hash = Generator(hash ^ bits).next(); };
  for (const Tape& tape : tapes.streams) {
    for (const char letter : tape.stream) mix(static_cast<unsigned char>(letter));
    for (const Draw& draw : std::span(tape.draws).first(tape.live_size())) {
      mix(draw.value);
      mix(std::uint64_t{draw.label.index()} * 2 + (draw.starts_step ? 1 : 0));
    }
  }
  return hash;
}

std::optional<std::uint64_t> milestone_of(const Event& event) {
  const auto subject_of = []<class What>(const What& what) -> std::optional<std::uint64_t> {
    if constexpr (check::ChangesSceneState<What>) return what.scene.index();
    if constexpr (std::is_same_v<What, ev::PhaseBegan>) return static_cast<std::uint64_t>(what.phase);
    return std::nullopt;
  };
  const std::optional<std::uint64_t> subject = event.peer ? std::nullopt : std::visit(subject_of, event.what);
  return subject ? std::optional(hash_with(event.what.index(), *subject)) : std::nullopt;
}

void add_to(Timeline& timeline, const Event& event) {
  constexpr std::size_t most = 4096;
  if (timeline.milestones.size() + timeline.actions.size() == most) return;
  if (std::holds_alternative<ev::Acted>(event.what)) timeline.actions.push_back(event.time);
  if (const std::optional<std::uint64_t> what = milestone_of(event))
    timeline.milestones.push_back({*what, event.time});
}

// How far a partial run goes. An edit may put the finding off, and a check may need a moment to be sure.
Time soon_after(Time moment) { return moment + moment.time_since_epoch() / 4 + 5s; }

// The share of the limits that is kept for whole runs.
ShrinkLimits third_of(const ShrinkLimits& limits) { return {limits.runs / 3, limits.work / 3}; }

}  // namespace

std::vector<Draw>& draws_of(Tapes& tapes, std::string_view stream) {
  const auto found = std::ranges::find(tapes.streams, stream, &Tape::stream);
  if (found != tapes.streams.end()) return found->draws;
  tapes.streams.push_back({std::string(stream), {}});
  return tapes.streams.back().draws;
}

std::vector<std::string> Attempts::streams() const {
  std::vector<std::string> names;
  names.reserve(tapes().streams.size());
  for (const Tape& each : tapes().streams) names.push_back(each.stream);
  return names;
}

const Tape& Attempts::tape(std::string_view stream) const {
  static const Tape none;
  const Tape* found = tapes().find(stream);
  return found != nullptr ? *found : none;
}

std::size_t Attempts::latest_size(std::string_view stream) const {
  if (!latest_) return SIZE_MAX;
  const Tape* found = latest_->find(stream);
  return found != nullptr ? found->draws.size() : 0;
}

bool Attempts::offer(std::string_view stream, const std::function<void(std::vector<Draw>&)>& edit) {
  if (!may_continue()) return false;
  Tapes candidate = tapes();
  edit(draws_of(candidate, stream));
  return offer(candidate);
}

std::optional<Example> Attempts::play_if_new(const Tapes& candidate) {
  latest_.reset();
  latest_timeline_ = {};
  if (!may_continue()) return std::nullopt;
  constexpr std::size_t draws_copied_per_work = 32;
  left_.work -= static_cast<std::int64_t>(1 + tapes().draws() / draws_copied_per_work);
  const std::uint64_t key = fingerprint(candidate);
  if (tried_.contains(key) || tried_in_part_.contains(key)) return std::nullopt;
  if (hooks_.before_run && !hooks_.before_run()) {
    left_ = {0, 0};
    return std::nullopt;
  }

  std::optional<Example> example = play(candidate, stops_early_ ? soon_after(best_.finding.at) : never);
  (was_partial_ ? tried_in_part_ : tried_).insert(key);
  return example;
}

bool Attempts::offer(const Tapes& candidate) {
  std::optional<Example> example = play_if_new(candidate);
  if (!example || complexity_of(example->run) >= complexity_of(best_.run)) return false;
  take_as_best(std::move(*example));
  return true;
}

bool Attempts::offer_sideways(const Tapes& candidate) {
  std::optional<Example> example = play_if_new(candidate);
  if (!example || example->run.steps > steps()) return false;
  take_as_best(std::move(*example));
  return true;
}

void Attempts::take_as_best(Example example) {
  best_ = std::move(example);
  timeline_ = latest_timeline_;
  is_guess_ = was_partial_;
  ++improvements_;
  if (hooks_.on_steps) hooks_.on_steps(std::min(best_.run.steps, whole_.run.steps));
}

std::optional<Example> Attempts::play(const Tapes& candidate, Time until) {
  --left_.runs;
  was_partial_ = false;
  TapePlayer player(candidate, {.patience = 1000 + 2 * whole_.run.tapes.draws(), .seed = best_.run.seed});
  const std::int64_t instructions_before = script::Meter::instructions_so_far();
  latest_timeline_ = {};
  const auto note = [this](const Event& event, const Names& /*names*/) { add_to(latest_timeline_, event); };
  RunOutcome outcome;
  try {
    outcome = runner_.run(
        player,
        {.observer = note, .twice = best_.finding.kind == FindingKind::nondeterminism, .until = until});
  } catch (const InputError&) {
    // The script cannot cope with these choices. Of the run's work, only that of its Lua is known.
    constexpr std::int64_t work_of_an_error = 20'000;
    left_.work -=
        work_of_an_error + work_of_instructions(script::Meter::instructions_so_far() - instructions_before);
    return std::nullopt;
  }
  left_.work -= outcome.work;
  was_partial_ = outcome.is_partial;

  const RunRecord origin{.index = best_.run.index, .seed = best_.run.seed, .follows_seed = false};
  std::optional<Example> example = example_of(identity_of(best_.finding), outcome, origin);
  latest_ = std::move(outcome.tapes);
  // A fault moved on to the subject would tell another story under the same identity.
  if (!example || (example->finding.injected && !whole_.finding.injected)) return std::nullopt;
  // What began in a partial run's last moments might well have ended a moment later.
  if (was_partial_ && example->finding.at > until - 3s) return std::nullopt;
  if (!was_partial_ && complexity_of(example->run) < complexity_of(whole_.run)) {
    whole_ = *example;
    if (hooks_.on_simpler) hooks_.on_simpler(whole_);
  }
  return example;
}

// A run keeps only the worst finding of an identity, so there may be a much earlier one. A lock may show only
// if the run is cut at one of a few moments, so many are tried, the cheapest first.
bool Attempts::begin_partial_runs() {
  if (!runner_.can_stop_early() || best_.finding.kind == FindingKind::nondeterminism) return false;
  const ShrinkLimits share = third_of(limits_);
  const Time last = soon_after(best_.finding.at);
  for (Time until; until < last && may_continue();) {
    const bool has_spent_share =
        limits_.runs - left_.runs > share.runs || limits_.work - left_.work > share.work;
    until = has_spent_share || soon_after(until) >= best_.finding.at ? last : soon_after(until);
    if (hooks_.before_run && !hooks_.before_run()) return false;
    std::optional<Example> example = play(tapes(), until);
    if (!example) continue;
    if (was_partial_) {
      if (!play(example->run.tapes, never)) continue;
      was_partial_ = true;
    }
    take_as_best(std::move(*example));
    stops_early_ = true;
    reserve_ = share;
    return true;
  }
  return false;
}

void Attempts::start_again(Example example) {
  best_ = std::move(example);
  timeline_ = {};
  tried_.clear();
}

// A guess is played whatever is left of the limits, and after an interruption too, or it would be lost.
void Attempts::end_partial_runs() {
  if (is_guess_) {
    if (hooks_.before_run) hooks_.before_run();
    const std::optional<Example> confirmed = play(tapes(), never);
    // What is left to gain is then little, and whole runs are dear.
    if (confirmed && confirmed->run.steps <= best_.run.steps)
      left_.work = std::min(left_.work, reserve_.work);
  }
  stops_early_ = was_partial_ = false;
  reserve_ = {0, 0};
  tried_in_part_.clear();
  take_as_best(whole_);
}

}  // namespace levelsim
