#include "sim/command/replay/saved_run.h"

#include <fmt/format.h>

#include <filesystem>

#include "sim/model/input_error.h"
#include "sim/report/escape.h"
#include "sim/report/wording.h"
#include "sim/script/scenario_file.h"
#include "sim/search/tape/tape_player.h"
#include "sim/search/workers/messages.h"

namespace levelsim {
namespace fs = std::filesystem;
namespace {

Scenario scenario_of(const std::string& path, const Replay& replay, PlayOptions options,
                     std::shared_ptr<const ForeignDriver> linked) {
  if (options.driver.empty()) options.driver = replay.driver;
  if (replay.has_linked_driver && !linked && options.driver.empty()) {
    throw InputError({path},
                     "this run's driver was linked into the program that saved it; "
                     "replay it there with levelsim::sim::replay, or give --driver");
  }
  const Overrides& later = options.overrides;
  Overrides overrides = replay.overrides;
  if (!later.platform.empty()) overrides.platform = later.platform;
  overrides.sets.insert(overrides.sets.end(), later.sets.begin(), later.sets.end());
  try {
    Scenario scenario = read_scenario(replay.scenario, overrides);
    scenario.driver = std::move(linked);
    attach_driver(scenario, options);
    return scenario;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}\n  in the scenario and settings of {}", error.what(), path));
  }
}

PlayOptions with_variations_of(const Replay& replay, PlayOptions options) {
  options.shuffle = replay.shuffle;
  options.interrupts = replay.interrupts;
  return options;
}

std::string misfit_text(const TapePlayer& player) {
  if (player.unused() == 0 && player.improvised() == 0) return "";
  return fmt::format("the choices no longer fit: {} went unused, and {} had no recorded answer",
                     counted(static_cast<std::int64_t>(player.unused()), "recorded choice"),
                     counted(static_cast<std::int64_t>(player.improvised()), "question"));
}

}  // namespace

SavedRun::SavedRun(std::string path, Replay replay, const PlayOptions& options,
                   std::shared_ptr<const ForeignDriver> linked)
    : path_(std::move(path)),
      repeat_(command_for("replay", path_, {}, options)),
      replay_(std::move(replay)),
      runner_(runner_for(scenario_of(path_, replay_, options, std::move(linked)), replay_.faults,
                         with_variations_of(replay_, options))),
      pool_{.watchdog = options.watchdog, .revives = true} {}

SavedRun::Played SavedRun::play(std::int64_t index) const {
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
  if (const auto failure = run_workers(pool_, work, receive)) raise_failure(*failure, "repeat: " + repeat_);

  for (const auto& [identity, group] : played.tally.findings) {
    if (!replay_.is_record && identity.kind == replay_.finding.kind &&
        printable(identity.subject) == replay_.finding.subject) {
      played.recurred = group.example().finding;
      break;
    }
  }
  return played;
}

std::vector<std::string> SavedRun::changed_inputs() const {
  std::vector<std::string> changes;
  for (const InputHash& input : hash_inputs(runner_.scenario().sources)) {
    if (std::ranges::count(replay_.inputs, input.hash, &InputHash::hash) > 0) continue;
    const bool known = std::ranges::any_of(replay_.inputs, [&](const InputHash& old) {
      return fs::path(old.path).filename() == fs::path(input.path).filename();
    });
    changes.push_back(input.path + (known ? " has changed since this run was saved"
                                          : " was not an input when this run was saved"));
  }
  return changes;
}

std::vector<SavedRun> ReplayFinder::beside(const std::string& scenario, const PlayOptions& options) {
  const fs::path folder = fs::path(scenario).parent_path();
  const auto [known, is_new] = folders_.try_emplace(folder);
  std::error_code error;
  if (is_new) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
      const std::string path = folder / entry.path().filename();
      if (is_replay_file(path)) known->second.emplace(path, read_replay(path));
    }
  }
  std::vector<SavedRun> runs;
  for (const auto& [path, replay] : known->second) {
    if (replay.has_linked_driver && options.driver.empty()) continue;  // it is another program's to play
    if (fs::equivalent(replay.scenario, scenario, error)) runs.emplace_back(path, replay, options);
  }
  return runs;
}

}  // namespace levelsim
