#include "sim/search/scenario_runner.h"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "sim/base/input_error.h"
#include "sim/check/checker.h"
#include "sim/driver/rig.h"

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

// A name for a save folder that leads a forked copy of the run to a folder of its own.
class ForkingSaveFolder {
 public:
  ForkingSaveFolder(const std::string& root, const std::string& folder)
      : copies_(root, ""), descriptor_(open_folder(folder)) {}
  ForkingSaveFolder(const ForkingSaveFolder&) = delete;
  ForkingSaveFolder& operator=(const ForkingSaveFolder&) = delete;
  ~ForkingSaveFolder() { close(descriptor_); }

  std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor_); }
  // Called in the copy.
  void part() const {
    const std::string own = copies_.path() + "/" + std::to_string(getpid());
    std::filesystem::copy(path() + "/.", own, std::filesystem::copy_options::recursive);
    dup2(open_folder(own), descriptor_);
  }

 private:
  static int open_folder(const std::string& path) {
    return open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  }

  FreshSaveFolder copies_;
  int descriptor_;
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
  CheckedRun(const Setup& setup, const Names& names, const EventObserver& observer, CoreParts core)
      : names_(names),
        observer_(observer),
        checker_(setup, names, core.streaming ? NeedsPolicy::world : NeedsPolicy::foreign, core) {
    constexpr std::int64_t work_of_starting = 100;
    outcome_.work = work_of_starting + static_cast<std::int64_t>(setup.world.scenes.size());
  }

  void on(const Event& event) override {
    if (is_deaf_) return;
    ++outcome_.work;
    checker_.on(event);
    if (observer_) observer_(event, names_);
  }

  void stop_listening() { is_deaf_ = true; }

  RunOutcome take_outcome() {
    outcome_.run_result = checker_.take_result();
    return std::move(outcome_);
  }

 private:
  const Names& names_;
  const EventObserver& observer_;
  Checker checker_;
  RunOutcome outcome_;
  bool is_deaf_ = false;
};

}  // namespace

ScenarioRunner::ScenarioRunner(Scenario scenario, RunOptions options)
    : scenario_(std::move(scenario)), options_(std::move(options)) {
  if (scenario_.driver)
    rig_ = std::make_shared<DriverRig>(scenario_.driver, scenario_.setup->world, scenario_.driver_time);
}

RunOutcome ScenarioRunner::play_and_judge(ChoiceSource& choices, const RunExtras& extras) const {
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
  CheckedRun run(*scenario_.setup, names, extras.observer, core);
  const std::unique_ptr<Script> script = scenario_.make_script();
  RunNotes notes;
  const auto play_run = [&] { notes = play(*scenario_.setup, *script, choices, names, run, options); };

  DriverRig::Ending ending;
  if (rig_) {
    std::optional<ForkingSaveFolder> forking;
    if (!saves.path().empty())
      options.save_folder = forking.emplace(options_.save_folder, saves.path()).path();
    ending = rig_->drive(
        [&](DriverRig::Factory make_driver) {
          options.make_driver = std::move(make_driver);
          play_run();
        },
        [&] {
          run.stop_listening();
          if (forking) forking->part();
        });
  } else {
    play_run();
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
  return outcome;
}

}  // namespace levelsim
