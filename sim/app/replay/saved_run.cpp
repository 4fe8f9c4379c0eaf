#include "sim/app/replay/saved_run.h"

#include <fmt/format.h>
#include <filesystem>

#include "sim/base/escape.h"
#include "sim/base/input_error.h"
#include "sim/report/story.h"
#include "sim/report/wording.h"
#include "sim/script/scenario_file.h"
#include "sim/search/tape/tape_player.h"
#include "sim/search/workers/messages.h"

namespace levelsim {
namespace fs = std::filesystem;
namespace {

Scenario scenario_of(const std::string& path, const Replay& replay, const PlayOptions& options,
                     std::shared_ptr<const ForeignDriver> linked) {
  if (replay.has_linked_driver && !linked && options.driver.empty()) {
    throw InputError({path},
                     "this run's driver was linked into the program that saved it; "
                     "replay it there with levelsim::sim::replay, or give --driver");
  }
  try {
    Scenario scenario = open_scenario(replay.scenario, options);
    scenario.faults = {};  // the file has those that the run had
    scenario.driver = std::move(linked);
    attach_driver(scenario, options);
    return scenario;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}\n  in the scenario and settings of {}", error.what(), path));
  }
}

PlayOptions over_settings_of(const Replay& replay, PlayOptions options) {
  static_cast<RunSettings&>(options) = replay.settings.followed_by(options);
  return options;
}

std::string misfit_text(const TapePlayer& player) {
  if (player.unused() == 0 && player.improvised() == 0) return "";
  return fmt::format(
      "the run no longer goes as it did when it was saved: {} went unused, and {} had no recorded answer",
      counted(static_cast<std::int64_t>(player.unused()), "recorded choice"),
      counted(static_cast<std::int64_t>(player.improvised()), "new choice"));
}

}  // namespace

SavedRun::SavedRun(std::string path, Replay replay, const PlayOptions& options,
                   std::shared_ptr<const ForeignDriver> linked)
    : path_(std::move(path)),
      repeat_(command_for("replay", path_, {}, options)),
      replay_(std::move(replay)),
      options_(over_settings_of(replay_, options)),
      runner_(runner_for(scenario_of(path_, replay_, options_, std::move(linked)), options_)) {}

SavedRun::Played SavedRun::play(std::int64_t index) const {
  prepare_runs(runner_.scenario());
  const auto work = [&](Worker& worker) {
    TapePlayer player(replay_.run.tapes, {.seed = replay_.run.seed});
    Tallier tallier(runner_.world());
    const bool twice = runner_.has_foreign_driver() || replay_.finding.kind == FindingKind::nondeterminism;
    tallier.add(runner_.run(player, {.keep_saves_as = fs::path(path_).stem(), .twice = twice}),
                {.index = index, .seed = replay_.run.seed, .follows_seed = false});
    worker.send(to_wire(tallier.take_batch(), misfit_text(player)));
  };
  Played played;
  const auto receive = [&](std::string_view message) { WireReader{message}(played.tally, played.misfit); };
  const PoolOptions alone{.watchdog = options_.watchdog_time(), .revives = true};
  if (const auto failure = run_workers(alone, work, receive)) raise_failure(*failure, "repeat: " + repeat_);

  for (const auto& [identity, group] : played.tally.findings) {
    // Released files hold the subject as it is displayed.
    if (!replay_.is_record && identity.kind == replay_.finding.kind &&
        (identity.subject == replay_.finding.subject ||
         printable(identity.subject) == replay_.finding.subject)) {
      played.recurred = group.example().finding;
      break;
    }
  }
  return played;
}

ScenarioResult SavedRun::result_of(const Played& played) const {
  ScenarioResult result = result_for(runner_.scenario(), options_);
  result.expect.clear();  // an expectation is about a campaign
  result.strict |= replay_.finding.severity == Severity::warning;
  result.first_seed = replay_.run.seed;
  result.statistics = played.tally.statistics;
  result.not_applied.assign(result.statistics.not_applied.begin(), result.statistics.not_applied.end());
  result.interrupted = !played.tally.first_run;
  for (const auto& [identity, group] : played.tally.findings) {
    const Example& example = group.example();
    result.findings.push_back({.found = {example.finding, example.run.steps, repeat_, path_},
                               .count = 1,
                               .seed = replay_.run.seed,
                               .amount = group.amount});
  }
  result.notes = changed_inputs(played);
  if (!played.misfit.empty()) result.notes.push_back(played.misfit);
  if (replay_.is_record) {
    result.notes.push_back("this run was saved for " + replay_.finding.message);
  } else if (!played.recurred && !result.interrupted) {
    result.notes.push_back("the finding is gone: " + finding_title(replay_.finding) + " did not turn up");
  }
  return result;
}

std::vector<std::string> SavedRun::changed_inputs(const Played& played) const {
  std::vector<InputHash> inputs = inputs_of(runner_.scenario());
  const std::set<std::string>& read_in_run = played.tally.statistics.sources;
  for (InputHash& input : hash_inputs(std::vector(read_in_run.begin(), read_in_run.end()))) {
    if (std::ranges::count(inputs, input.path, &InputHash::path) == 0) inputs.push_back(std::move(input));
  }
  std::vector<std::string> changes;
  for (const InputHash& input : inputs) {
    if (std::ranges::count(replay_.inputs, input.hash, &InputHash::hash) > 0) continue;
    const bool known =
        fs::is_directory(input.path) || std::ranges::any_of(replay_.inputs, [&](const InputHash& old) {
          return fs::path(old.path).filename() == fs::path(input.path).filename();
        });
    changes.push_back(input.path + (known ? " has changed since this run was saved"
                                          : " was not an input when this run was saved"));
  }
  return changes;
}

std::vector<SavedRun> ReplayFinder::beside(const std::string& scenario, const PlayOptions& options,
                                           const std::shared_ptr<const ForeignDriver>& linked) {
  const fs::path folder = fs::path(scenario).parent_path();
  std::error_code error;
  if (!folders_.contains(folder)) {
    std::map<std::string, Replay> replays;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
      const std::string path = folder / entry.path().filename();
      if (is_replay_file(path)) replays.emplace(path, read_replay(path));
    }
    folders_[folder] = std::move(replays);
  }
  // A file's choices fit only the roaming that it was saved with.
  PlayOptions saved_options = options;
  saved_options.roam = {};
  std::vector<SavedRun> runs;
  for (const auto& [path, replay] : folders_[folder]) {
    if (replay.has_linked_driver && !linked && options.driver.empty())
      continue;  // it is another program's to play
    if (fs::equivalent(replay.scenario, scenario, error))
      runs.emplace_back(path, replay, saved_options, linked);
  }
  return runs;
}

namespace {

Story story_of(const Runner& runner, const Example& example) {
  StoryTeller teller(runner.world(), {example.finding});
  TapePlayer player(example.run.tapes);
  const RunOutcome outcome = runner.run(
      player, {.observer = [&](const Event& event, const Names& names) { teller.on(event, names); },
               .twice = example.finding.kind == FindingKind::nondeterminism});
  return teller.story(0, example_of(identity_of(example.finding), outcome, {}).has_value());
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
