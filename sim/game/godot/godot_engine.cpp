#include "sim/game/godot/godot_engine.h"

#include <unistd.h>

#include <regex>

#include "sim/base/input_error.h"
#include "sim/game/cache.h"
#include "sim/game/engine_process.h"
#include "sim/game/godot/project_cache.h"

namespace levelsim::game::godot {
namespace {

namespace fs = std::filesystem;

// One process's own view of the cached project, since a game may write into its project's folder. Imported
// assets are only linked.
class WorkingCopy {
 public:
  WorkingCopy(fs::path cached, const fs::path& folder)
      : cached_(std::move(cached)), project_(folder / "project"), home_(folder / "home") {}

  // Undoes whatever the last run wrote.
  void reset() {
    fs::remove_all(home_);
    if (!listing_.empty() && list() == listing_) return;
    fs::remove_all(project_);
    fs::create_directories(project_);
    for (fs::recursive_directory_iterator entry(cached_), end; entry != end; ++entry) {
      const fs::path own = project_ / entry->path().lexically_relative(cached_);
      if (entry->path() == cached_ / ".godot/imported" || fs::exists(entry->path().string() + ".import")) {
        entry.disable_recursion_pending();
        fs::create_symlink(*entry, own);
      } else if (entry->is_directory()) {
        fs::create_directory(own);
      } else {
        fs::copy_file(*entry, own);
      }
    }
    listing_ = list();
  }

  const fs::path& project() const { return project_; }
  const fs::path& home() const { return home_; }

 private:
  using Listing = std::map<fs::path, fs::file_time_type>;

  Listing list() const {
    Listing listing;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(project_))
      listing[entry.path()] = entry.is_regular_file() ? entry.last_write_time() : fs::file_time_type();
    return listing;
  }

  fs::path cached_, project_, home_;
  Listing listing_;
};

class GodotRun final : public EngineProcess {
 public:
  using EngineProcess::EngineProcess;

 private:
  std::string crash_place(const std::string& output) const override {
    const std::size_t crash = output.rfind("handle_crash");
    const std::size_t trace = crash == std::string::npos ? crash : output.find("GDScript backtrace", crash);
    if (trace == std::string::npos) return "";
    std::smatch found;
    const std::string lines = output.substr(trace, 2000);
    std::regex_search(lines, found, std::regex(R"(\(res://(?!addons/levelsim_agent/)([^\n]+:\d+)\))"));
    return found.str(1);
  }
};

class GodotEngine final : public Engine {
 public:
  GodotEngine(GodotProgram godot, CachedProject project, const std::string& start)
      : godot_(std::move(godot)), project_(std::move(project)) {
    if (!start.empty()) start_scene_ = "res://" + find_start_scene(project_.scenes, start);
    project_.facts.inputs.insert({"ui_accept", "ui_cancel"});
  }

  std::unique_ptr<EngineRun> start(const Start& start) const override {
    WorkingCopy& copy = copies_.try_emplace(getpid(), project_.folder, scratch_.own_part()).first->second;
    copy.reset();
    const std::vector<std::string> inputs(project_.facts.inputs.begin(), project_.facts.inputs.end());
    ChildProgram program{{godot_.path, "--headless", "--no-header", "--fixed-fps", std::to_string(start.rate),
                          "--path", copy.project()},
                         environment_with_home(copy.home())};
    if (!start_scene_.empty()) program.arguments.push_back(start_scene_);
    return std::make_unique<GodotRun>(std::move(program), encode(start, inputs));
  }
  const std::vector<std::string>& scenes() const override { return project_.scenes; }
  std::string revision() const override { return project_.revision; }
  std::vector<std::string> unrepeatable_lines() const override { return project_.facts.unrepeatable_lines; }

 private:
  GodotProgram godot_;
  CachedProject project_;
  std::string start_scene_;
  ScratchFolder scratch_;
  mutable std::map<pid_t, WorkingCopy> copies_;
};

}  // namespace

std::shared_ptr<const Engine> open(const std::string& folder, const EngineOptions& options) {
  GodotProgram godot = find_godot(options.program);
  try {
    CachedProject project = cache_project(folder, godot, options);
    return std::make_shared<GodotEngine>(std::move(godot), std::move(project), options.start);
  } catch (const fs::filesystem_error& error) {
    throw InputError({error.path1()}, "cannot copy the project: " + error.code().message());
  }
}

}  // namespace levelsim::game::godot
