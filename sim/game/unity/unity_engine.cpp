#include "sim/game/unity/unity_engine.h"

#include <unistd.h>

#include <regex>

#include "sim/base/input_error.h"
#include "sim/game/cache.h"
#include "sim/game/engine_process.h"
#include "sim/game/unity/prepared_project.h"

namespace levelsim::game::unity {
namespace {

class ModelProcess final : public EngineProcess {
 public:
  using EngineProcess::EngineProcess;

 private:
  // .NET names the methods of a stack that has overflowed, without their lines.
  std::string crash_place(const std::string& output) const override {
    std::smatch found;
    const std::string lines = output.substr(std::min(output.find("Stack overflow"), output.size()), 4000);
    std::regex_search(lines, found, std::regex(R"(\n +at (?!Levelsim|UnityEngine|System)([\w.+]+)\()"));
    return found.str(1);
  }
};

// A run in a process that plays many. One that has failed is given up.
class SharedRun final : public EngineRun {
 public:
  explicit SharedRun(std::unique_ptr<ModelProcess>& process) : process_(process) {}
  SharedRun(const SharedRun&) = delete;
  SharedRun& operator=(const SharedRun&) = delete;
  ~SharedRun() override {
    if (is_owed_a_report_) process_.reset();
  }

  Report receive() override {
    Report report = process_->receive();
    is_owed_a_report_ = false;
    return report;
  }
  void send(const Command& command) override {
    is_owed_a_report_ = true;
    process_->send(command);
  }

 private:
  std::unique_ptr<ModelProcess>& process_;
  bool is_owed_a_report_ = true;
};

class UnityEngine final : public Engine {
 public:
  UnityEngine(Dotnet dotnet, PreparedProject project)
      : dotnet_(std::move(dotnet)), project_(std::move(project)) {}

  std::unique_ptr<EngineRun> start(const Start& start) const override {
    if (start.is_clean) return start_process(start, "clean");
    std::unique_ptr<ModelProcess>& process = processes_[getpid()];
    if (process) {
      process->start_again(encode(start, {}));
    } else {
      process = start_process(start, "shared");
    }
    return std::make_unique<SharedRun>(process);
  }
  const std::vector<std::string>& scenes() const override { return project_.scenes; }
  std::string revision() const override { return project_.revision; }
  EngineTraits traits() const override {
    return {.work_of_a_start = 6'000, .work_of_a_frame = 4, .fuzz_runs = 1'000, .is_model = true};
  }
  std::optional<InertCode> inert_code() const override { return project_.inert; }

 private:
  std::unique_ptr<ModelProcess> start_process(const Start& start, const char* name) const {
    const std::filesystem::path home = scratch_.own_part() / name;
    std::filesystem::create_directories(home);
    return std::make_unique<ModelProcess>(dotnet_.command({dotnet_.model, project_.folder, home}, home),
                                          encode(start, {}));
  }

  Dotnet dotnet_;
  PreparedProject project_;
  ScratchFolder scratch_;
  mutable std::map<pid_t, std::unique_ptr<ModelProcess>>
      processes_;  // a forked worker leaves its parent's alone
};

}  // namespace

bool is_project(const std::string& folder) {
  std::error_code error;
  return std::filesystem::is_directory(folder + "/Assets", error) &&
         std::filesystem::is_directory(folder + "/ProjectSettings", error);
}

std::shared_ptr<const Engine> open(const std::string& folder, const EngineOptions& options) {
  try {
    Dotnet dotnet = prepare_dotnet(options);
    PreparedProject project = prepare_project(folder, dotnet, options);
    return std::make_shared<UnityEngine>(std::move(dotnet), std::move(project));
  } catch (const std::filesystem::filesystem_error& error) {
    throw InputError({error.path1()}, "cannot prepare the project: " + error.code().message());
  }
}

}  // namespace levelsim::game::unity
