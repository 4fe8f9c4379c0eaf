#include "sim/script/scenario_file.h"

#include <filesystem>

#include "sim/base/unit_text.h"
#include "sim/runtime/roam/roam.h"
#include "sim/script/scenario_table.h"
#include "sim/script/script_run.h"

namespace levelsim {
namespace {

using namespace script;

// What all runs of a Lua scenario share.
struct CompiledScenario {
  std::shared_ptr<const Setup> setup;
  Program program;
  ScriptLimits limits;
  WorldNames names;
  NamedPlatforms platforms;
};

class LuaScript final : public Script {
 public:
  explicit LuaScript(std::shared_ptr<CompiledScenario> compiled) : compiled_(std::move(compiled)) {}

  void start(Simulation& simulation) override {
    script_.emplace(compiled_->program, compiled_->limits, compiled_->names, compiled_->platforms,
                    simulation);
  }
  void conclude(RunResult& run_result) const override {
    if (script_) script_->conclude(run_result);
  }

 private:
  std::shared_ptr<CompiledScenario> compiled_;
  std::optional<ScriptRun> script_;
};

// The command line comes last, so its platform also replaces what the scenario has set in one.
Overrides combined(Overrides own, const Overrides& outer) {
  if (!outer.platform.empty()) {
    own.platform = outer.platform;
    std::erase_if(own.sets, [](const std::string& set) {
      return set.starts_with("platform.") || set.starts_with("platform=");
    });
  }
  own.sets.insert(own.sets.end(), outer.sets.begin(), outer.sets.end());
  return own;
}

// The readers take every override for an option, so errors in the scenario's own are moved there.
template <class Read>
auto read_with_overrides(const Program& program, const ScenarioTable& table, const Overrides& outer,
                         const Read& read) {
  std::map<std::string, std::pair<Location, std::string>> own;  // by the option that an error would name
  for (const std::string& set : table.overrides.sets) {
    const std::string key = set.substr(0, set.find('='));
    own["--set " + set] = {locate_in_script(program, key), key};
  }
  if (outer.platform.empty()) own["--platform"] = {locate_in_script(program, "platform"), "platform"};
  try {
    return read(combined(table.overrides, outer));
  } catch (const InputError& error) {
    const auto blamed = own.find(error.where().file);
    if (blamed == own.end()) throw;
    throw InputError(blamed->second.first, blamed->second.second + ": " + error.cause());
  }
}

Scenario with_world(Program program, const ScenarioTable& table, const Overrides& outer) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(table.world, ignored)) {
    throw InputError(locate_in_script(program, "world"), "there is no world file " + table.world);
  }
  const auto setup = read_with_overrides(program, table, outer, [&](const Overrides& overrides) {
    return std::make_shared<const Setup>(read_world(table.world, overrides));
  });
  const auto compiled = std::make_shared<CompiledScenario>(
      CompiledScenario{setup, std::move(program), table.limits, WorldNames(setup->world)});
  return {.setup = setup, .make_script = [compiled] { return std::make_unique<LuaScript>(compiled); }};
}

Scenario with_game(Program program, const ScenarioTable& table, const Overrides& outer,
                   const GameScenarios& games) {
  const Location where = locate_in_script(program, "game");
  std::error_code ignored;
  if (!games.open) throw InputError(where, "only the commands run, fuzz, worst and replay take a real game");
  if (games.folder.empty() && !std::filesystem::is_directory(table.game, ignored))
    throw InputError(where, "there is no folder " + table.game);
  return read_with_overrides(program, table, outer, [&](const Overrides& overrides) {
    return games.open(games.folder.empty() ? table.game : games.folder, overrides, std::move(program),
                      table.limits);
  });
}

Scenario read_lua_scenario(const std::string& path, const Overrides& overrides, const GameScenarios& games) {
  Program program(path);
  const ScenarioTable table = read_scenario_table(program);
  program.seal();
  std::vector<std::string> chunks;
  for (const Program::Chunk& chunk : program.chunks()) chunks.push_back(chunk.path);
  Scenario scenario = table.game.empty() ? with_world(std::move(program), table, overrides)
                                         : with_game(std::move(program), table, overrides, games);
  scenario.runs = table.runs;
  scenario.expect = table.expect;
  scenario.faults = table.faults;
  scenario.driver_path = table.driver;
  scenario.sources.insert(scenario.sources.begin(), chunks.begin(), chunks.end());
  return scenario;
}

Scenario roaming_scenario(const std::string& path, const Overrides& overrides) {
  return {.setup = std::make_shared<const Setup>(read_world(path, overrides)),
          .make_script = [] { return make_roaming_script(); }};
}

}  // namespace

bool is_lua_file(const std::string& path) {
  return equal_ignoring_case(std::filesystem::path(path).extension().string(), ".lua");
}

ScenarioWorld world_of_scenario(const std::string& path, const Overrides& outer) {
  if (!is_lua_file(path)) return {path, outer};
  Program program(path);
  const ScenarioTable table = read_scenario_table(program);
  return {table.world, combined(table.overrides, outer)};
}

Scenario read_scenario(const std::string& path, const Overrides& overrides, const GameScenarios& games) {
  Scenario scenario =
      is_lua_file(path) ? read_lua_scenario(path, overrides, games) : roaming_scenario(path, overrides);
  scenario.name = std::filesystem::path(path).stem().string();
  scenario.path = path;
  scenario.sources.insert(scenario.sources.end(), scenario.setup->sources.begin(),
                          scenario.setup->sources.end());
  return scenario;
}

}  // namespace levelsim
