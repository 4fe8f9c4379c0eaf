#include "sim/search/shrink/shrink.h"

#include <algorithm>
#include <array>

#include "sim/model/random_choices.h"
#include "sim/search/shrink/attempts.h"
#include "sim/search/workers/messages.h"

namespace levelsim {

namespace {

// The early passes take few runs and make every later run shorter, so a pass runs only once those before it
// have had their turn on every stream.
void apply_passes(Attempts& attempts, bool fixes_times) {
  constexpr std::array passes{empty_stream, cut_tail,     delete_steps, zero_draws,
                              delete_draws, lower_values, swap_values,  move_stream};
  std::int64_t before = 0;
  do {
    before = attempts.improvements();
    if (fixes_times) {
      delete_steps_at_fixed_times(attempts);
      simplify_actions(attempts);
      put_off_last_steps(attempts);
      close_gaps(attempts);
    }
    for (const auto pass : passes) {
      for (const std::string& stream : attempts.streams()) pass(attempts, stream);
    }
  } while (attempts.improvements() > before && attempts.may_continue());
}

void shake_and_apply_passes(Attempts& attempts) {
  const std::int64_t before = attempts.steps();
  shake_steps(attempts);
  if (attempts.steps() < before) apply_passes(attempts, /*fixes_times=*/true);
}

}  // namespace

Example shrink(const Runner& runner, Example example, const ShrinkLimits& limits, const ShrinkHooks& hooks) {
  if (const std::optional<std::uint64_t> seed = example.run.tapes.seed) {
    RandomChoices choices(*seed);
    example.run.tapes = runner.run(choices).tapes;
    if (hooks.on_simpler) hooks.on_simpler(example);
  }
  Attempts attempts(runner, example, limits, hooks);
  if (attempts.begin_partial_runs()) {
    cut_all_tails(attempts);
    apply_passes(attempts, /*fixes_times=*/true);
    attempts.end_partial_runs();
  }
  cut_all_tails(attempts);
  apply_passes(attempts, /*fixes_times=*/true);
  shake_and_apply_passes(attempts);
  // The tail that was cut may have held a shorter way to the finding, and so may a run whose steps can move.
  constexpr std::int64_t short_story = 6;
  if (attempts.simplest().run.steps > short_story && attempts.may_continue()) {
    attempts.start_again(std::move(example));
    apply_passes(attempts, /*fixes_times=*/false);
    apply_passes(attempts, /*fixes_times=*/true);
  }
  return attempts.simplest();
}

std::vector<ShrinkLimits> shrink_limits(const std::vector<Example>& examples) {
  constexpr std::int64_t in_full = 10;
  EnumMap<FindingKind, std::int64_t> of_kind;
  for (const Example& example : examples) ++of_kind[example.finding.kind];
  std::vector<ShrinkLimits> limits(examples.size());
  for (std::size_t i = 0; i < examples.size(); ++i)
    limits[i].work = limits[i].work * in_full / std::max(of_kind[examples[i].finding.kind], in_full);
  return limits;
}

std::vector<Shrunk> shrink_all(const Runner& runner, const std::vector<Example>& examples, PoolOptions pool,
                               const ShrinkProgress& on_progress) {
  std::vector<Shrunk> results;
  results.reserve(examples.size());
  for (const Example& example : examples) results.push_back({example, {}});
  const auto receive = [&](std::string_view message) {
    WireReader reader(message);
    const auto index = reader.next<std::size_t>();
    const auto steps = reader.next<std::int64_t>();
    if (reader.next<bool>()) results[index].example = reader.next<Example>();
    if (on_progress) on_progress(index, steps);
  };

  const std::vector<ShrinkLimits> limits = shrink_limits(examples);
  pool.quiet = pool.revives = pool.winds_up_slowly = true;
  // A failure stops the examples after it, which then start again from the beginning.
  for (std::size_t first = 0; first < examples.size();) {
    const std::size_t jobs = std::min(static_cast<std::size_t>(pool.jobs), examples.size() - first);
    pool.jobs = static_cast<int>(jobs);
    const auto work = [&](Worker& worker) {
      for (std::size_t i = first + static_cast<std::size_t>(worker.index()); i < examples.size(); i += jobs) {
        const ShrinkHooks hooks{
            .before_run = [&] { return !worker.interrupted() && worker.begin(static_cast<std::int64_t>(i)); },
            .on_simpler =
                [&](const Example& simpler) { worker.send(to_wire(i, simpler.run.steps, true, simpler)); },
            .on_steps = [&](std::int64_t steps) { worker.send(to_wire(i, steps, false)); }};
        if (!hooks.before_run()) return;
        hooks.on_steps(examples[i].run.steps);
        shrink(runner, examples[i], limits[i], hooks);
      }
    };
    const std::optional<TaskFailure> failure = run_workers(pool, work, receive);
    if (!failure) break;
    const std::size_t failed = std::max(first, static_cast<std::size_t>(failure->task));
    results[failed].trouble = failure->message;
    first = failed + 1;
  }
  return results;
}

}  // namespace levelsim
