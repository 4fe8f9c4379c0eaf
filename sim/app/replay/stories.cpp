#include "sim/app/replay/stories.h"

#include "sim/report/story.h"
#include "sim/search/tape/tape_player.h"
#include "sim/search/workers/messages.h"

namespace levelsim {
namespace {

Story story_of(const Runner& runner, const Example& example) {
  StoryTeller teller(runner.world(), example.finding);
  TapePlayer player(example.run.tapes);
  const RunOutcome outcome = runner.run(
      player, {.observer = [&](const Event& event, const Names& names) { teller.on(event, names); },
               .twice = example.finding.kind == FindingKind::nondeterminism});
  return teller.story(example_of(identity_of(example.finding), outcome, {}).has_value());
}

}  // namespace

std::vector<Story> tell_stories(const Runner& runner, const std::vector<Example>& examples,
                                PoolOptions pool) {
  const std::size_t jobs = std::min(static_cast<std::size_t>(pool.jobs), examples.size());
  pool.jobs = static_cast<int>(jobs);
  pool.quiet = pool.revives = true;
  const auto work = [&](Worker& worker) {
    for (auto i = static_cast<std::size_t>(worker.index()); i < examples.size(); i += jobs) {
      if (worker.begin(static_cast<std::int64_t>(i))) worker.send(to_wire(i, story_of(runner, examples[i])));
    }
  };
  std::vector<Story> stories(examples.size());
  const auto receive = [&](std::string_view message) {
    WireReader reader(message);
    reader(stories[reader.next<std::size_t>()]);
  };
  if (const auto failure = run_workers(pool, work, receive)) {
    const std::uint64_t seed = examples[static_cast<std::size_t>(failure->task)].run.seed;
    raise_failure(*failure, "while repeating a run that came from seed " + std::to_string(seed));
  }
  return stories;
}

}  // namespace levelsim
