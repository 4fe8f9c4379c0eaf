#include "sim/search/scenario_runner.h"

#include <unistd.h>

#include <filesystem>

#include "sim/check/judge.h"
#include "sim/model/input_error.h"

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

class JudgedRun final : public EventSink {
 public:
  JudgedRun(const Setup& setup, const Names& names, const EventObserver& observer)
      : names_(names), observer_(observer), budget_(setup.platform.frame.budget()), judge_(setup, names) {
    constexpr std::int64_t work_of_starting = 100;
    outcome_.work = work_of_starting + static_cast<std::int64_t>(setup.world.scenes.size());
  }

  void on(const Event& event) override {
    ++outcome_.work;
    const auto* frames = std::get_if<ev::Frames>(&event.what);
    if (frames != nullptr && frames->cost > budget_)
      outcome_.long_frames.emplace(frames->start, frames->cost);
    judge_.on(event);
    if (observer_) observer_(event, names_);
  }

  RunOutcome take_outcome() {
    outcome_.verdict = judge_.take_verdict();
    return std::move(outcome_);
  }

 private:
  const Names& names_;
  const EventObserver& observer_;
  Duration budget_;
  Judge judge_;
  RunOutcome outcome_;
};

}  // namespace

RunOutcome ScenarioRunner::play_and_judge(ChoiceSource& choices, const RunExtras& extras) const {
  const FreshSaveFolder saves(options_.save_folder, extras.keep_saves_as);
  RunOptions options = options_;
  options.save_folder = saves.path();

  Names names;
  JudgedRun run(*scenario_.setup, names, extras.observer);
  const std::unique_ptr<Script> script = scenario_.make_script();
  play(*scenario_.setup, *script, choices, names, run, options);
  return run.take_outcome();
}

}  // namespace levelsim
