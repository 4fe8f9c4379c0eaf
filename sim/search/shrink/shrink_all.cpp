#include "sim/search/shrink/shrink_all.h"

#include <algorithm>

#include "sim/search/workers/messages.h"

namespace levelsim {

std::vector<ShrinkLimits> shrink_limits(const std::vector<Example>& examples) {
  constexpr std::int64_t in_full = 10;
  EnumMap<FindingKind, std::int64_t> of_kind;
  for (const Example& example : examples) ++of_kind[example.finding.kind];
  std::vector<ShrinkLimits> limits(examples.size());
  for (std::size_t i = 0; i < examples.size(); ++i)
    limits[i].work = limits[i].work * in_full / std::max(of_kind[examples[i].finding.kind], in_full);
  return limits;
}

std::vector<Shrunk> shrink_all(const Runner& runner, const std::vector<Example>& examples, PoolOptions pool) {
  std::vector<Shrunk> results;
  results.reserve(examples.size());
  for (const Example& example : examples) results.push_back({example, {}});
  const auto receive = [&](std::string_view message) {
    WireReader reader(message);
    Shrunk& result = results[reader.next<std::size_t>()];
    result.example = reader.next<Example>();
  };

  const std::vector<ShrinkLimits> limits = shrink_limits(examples);
  pool.quiet = pool.revives = true;
  // A failure stops the examples after it, which then start again from the beginning.
  for (std::size_t first = 0; first < examples.size();) {
    const std::size_t jobs = std::min(static_cast<std::size_t>(pool.jobs), examples.size() - first);
    pool.jobs = static_cast<int>(jobs);
    const auto work = [&](Worker& worker) {
      for (std::size_t i = first + static_cast<std::size_t>(worker.index()); i < examples.size(); i += jobs) {
        const ShrinkHooks hooks{
            .before_run = [&] { return !worker.interrupted() && worker.begin(static_cast<std::int64_t>(i)); },
            .on_simpler = [&](const Example& simpler) { worker.send(to_wire(i, simpler)); }};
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
