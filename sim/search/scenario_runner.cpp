#include "sim/search/scenario_runner.h"

#include <unistd.h>

#include <filesystem>

#include "sim/base/input_error.h"
#include "sim/check/checker.h"
#include "sim/driver/launcher.h"
#include "sim/script/sandbox/branches.h"
#include "sim/script/sandbox/meter.h"

namespace levelsim {
namespace {

// A folder that did not exist before, so that no run meets another's saves and nobody's are overwritten.
class FreshSaveFolder {
 public:
  FreshSaveFolder(const std::string& root, const std::string& keep_as) : keep_(!keep_as.empty()) {
    if (root.empty()) return;
    const std::string stem = root + "/" + (keep_ ? keep_as : ".rerun-" + std::to_string(getpid()));
    std::error_code error;
    std::filesystem::create_directories(root, error);
    path_ = stem;
    for (int copy = 2; !std::filesystem::create_directory(path_, error); ++copy) {
      if (error && error != std::errc::file_exists) {
        throw InputError({"--save-dir"}, "cannot make '" + path_ + "': " + error.message());
      }
      path_ = stem + "." + std::to_string(copy);
    }
  }
  FreshSaveFolder(const FreshSaveFolder&) = delete;
  FreshSaveFolder& operator=(const FreshSaveFolder&) = delete;
  ~FreshSaveFolder() {
    std::error_code ignored;
    if (!keep_ && !path_.empty()) std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  bool keep_;
  std::string path_;
};

// Beside a driver that has the network, core's saves share nothing between machines, which is no fault of the
// driver's.
void drop_shared_state_findings(RunResult& run_result, const World& world) {
  const std::set kinds{FindingKind::lost_state, FindingKind::lost_object, FindingKind::bad_save};
  std::erase_if(run_result.findings, [&](const Finding& finding) {
    return kinds.contains(finding.kind) ||
           (finding.kind == FindingKind::disagreement &&
            std::ranges::count(world.scenes, finding.subject, &Scene::name) > 0);
  });
  run_result.not_applied.insert(kinds.begin(), kinds.end());
}

class CheckedRun final : public EventSink {
 public:
  CheckedRun(const Setup& setup, const Names& names, const RunExtras& extras, CoreParts core)
      : names_(names),
        extras_(extras),
        checker_(setup, names, core.streaming ? NeedsPolicy::world : NeedsPolicy::foreign, core) {
    constexpr std::int64_t work_of_starting = 100;
    outcome_.work = work_of_starting + static_cast<std::int64_t>(setup.world.scenes.size());
  }

  void on(const Event& event) override {
    if (event.time > extras_.until) throw RunStopped();
    frame_ = std::max(frame_, event.frame);
    ++outcome_.work;
    checker_.on(event);
    if (extras_.observer) extras_.observer(event, names_);
  }

  // Has the checks judge as if nothing that is under way would ever end.
  void stop() {
    checker_.on({.time = extras_.until, .frame = frame_ + 1, .what = ev::Ended{Ending::outlasted, true}});
    outcome_.is_partial = true;
  }

  RunOutcome take_outcome() {
    outcome_.run_result = checker_.take_result();
    return std::move(outcome_);
  }

 private:
  const Names& names_;
  const RunExtras& extras_;
  Checker checker_;
  RunOutcome outcome_;
  std::int64_t frame_ = 0;
};

}  // namespace

ScenarioRunner::ScenarioRunner(Scenario scenario, RunOptions options)
    : scenario_(std::move(scenario)), options_(std::move(options)) {
  if (scenario_.driver) launcher_ = std::make_shared<DriverLauncher>(scenario_.driver, scenario_.driver_time);
}

RunOutcome ScenarioRunner::play_and_judge(ChoiceSource& choices, const RunExtras& extras) const {
  const script::BranchWatch branch_watch(extras.branch_observer);
  if (scenario_.game)
    return scenario_.game->play(choices, extras.without_faults ? FaultRates{} : options_.faults, extras);
  const FreshSaveFolder saves(options_.save_folder, extras.keep_saves_as);
  RunOptions options = options_;
  options.save_folder = saves.path();
  if (extras.without_faults) {
    options.faults = {};
    options.on_state = {};
  }

  const ForeignDriver* driver = scenario_.driver.get();
  const CoreParts core = driver == nullptr ? CoreParts{}
                                           : CoreParts{!driver->does_streaming(), !driver->does_transitions(),
                                                       !driver->does_saves()};
  Names names;
  CheckedRun run(*scenario_.setup, names, extras, core);
  const std::int64_t instructions_before = script::Meter::instructions_so_far();
  std::unique_ptr<Script> script = scenario_.make_script();
  RunNotes notes;
  const auto play_with = [&](DriverLauncher::Factory make_driver) {
    options.make_driver = std::move(make_driver);
    try {
      notes = play(*scenario_.setup, *script, choices, names, run, options);
    } catch (const RunStopped&) {
      run.stop();
    }
  };
  DriverLauncher::Ending ending;
  if (launcher_) {
    ending = launcher_->drive(play_with, extras.until);
  } else {
    play_with(options_.make_driver);
  }

  RunOutcome outcome = run.take_outcome();
  RunResult& run_result = outcome.run_result;
  outcome.work += ending.work;
  if (!core.streaming) run_result.not_applied.insert(FindingKind::wrong_needs);
  if (!core.transitions && core.saves && !run_result.machines.empty())
    drop_shared_state_findings(run_result, world());
  if (ending.failure) run_result.findings.push_back(std::move(*ending.failure));
  run_result.opportunities = notes.opportunities;
  run_result.roamed = notes.roamed;
  script->conclude(run_result);
  script.reset();
  outcome.work += work_of_instructions(script::Meter::instructions_so_far() - instructions_before);
  return outcome;
}

}  // namespace levelsim
