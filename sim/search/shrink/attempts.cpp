#include "sim/search/shrink/attempts.h"

#include <algorithm>

#include "sim/base/input_error.h"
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

bool Attempts::offer(const Tapes& candidate) {
  latest_.reset();
  if (!may_continue()) return false;
  constexpr std::size_t draws_copied_per_work = 32;
  left_.work -= static_cast<std::int64_t>(1 + tapes().draws() / draws_copied_per_work);
  if (!tried_.insert(fingerprint(candidate)).second) return false;
  if (hooks_.before_run && !hooks_.before_run()) {
    left_ = {0, 0};
    return false;
  }

  --left_.runs;
  TapePlayer player(candidate, {.patience = 1000 + 2 * tapes().draws(), .seed = best_.run.seed});
  RunOutcome outcome;
  try {
    outcome = runner_.run(player, {.twice = best_.finding.kind == FindingKind::nondeterminism});
  } catch (const InputError&) {
    // The script cannot cope with these choices. Its work is unknown, and a runaway loop's is great.
    constexpr std::int64_t work_of_an_error = 20'000;
    left_.work -= work_of_an_error;
    return false;
  }
  left_.work -= outcome.work;

  const RunRecord origin{.index = best_.run.index, .seed = best_.run.seed, .follows_seed = false};
  std::optional<Example> example = example_of(identity_of(best_.finding), outcome, origin);
  latest_ = std::move(outcome.tapes);
  // A fault moved on to the subject would tell another story under the same identity.
  if (!example || (example->finding.injected && !best_.finding.injected)) return false;
  if (complexity_of(example->run) >= complexity_of(best_.run)) return false;
  best_ = std::move(*example);
  ++improvements_;
  if (hooks_.on_simpler) hooks_.on_simpler(best_);
  return true;
}

}  // namespace levelsim
