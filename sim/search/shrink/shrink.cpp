#include "sim/search/shrink/shrink.h"

#include <array>

#include "sim/model/random_choices.h"
#include "sim/search/shrink/passes.h"

namespace levelsim {

Example shrink(const Runner& runner, Example example, const ShrinkLimits& limits, const ShrinkHooks& hooks) {
  if (const std::optional<std::uint64_t> seed = example.run.tapes.seed) {
    RandomChoices choices(*seed);
    example.run.tapes = runner.run(choices).tapes;
    if (hooks.on_simpler) hooks.on_simpler(example);
  }
  Attempts attempts(runner, std::move(example), limits, hooks);
  // The early passes are cheap and make every later run shorter, so a pass runs only once those before it
  // have had their turn on every stream.
  constexpr std::array passes{empty_stream, cut_tail,     delete_steps, zero_draws,
                              delete_draws, lower_values, swap_values,  move_stream};
  std::int64_t before = 0;
  do {
    before = attempts.improvements();
    for (const auto pass : passes) {
      for (const std::string& stream : attempts.streams()) pass(attempts, stream);
    }
  } while (attempts.improvements() > before && attempts.may_continue());
  return attempts.best();
}

}  // namespace levelsim
