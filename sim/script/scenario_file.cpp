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

// The world's reader takes every override for an option, so errors in the scenario's own are moved there.
WorldFile read_world_of(const Program& program, const ScenarioTable& table, const Overrides& outer) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(table.world, ignored)) {
    throw InputError(locate_in_script(program, "world"), "there is no world file " + table.world);
  }
  try {
    return read_world(table.world, combined(table.overrides, outer));
  } catch (const InputError& error) {
    const auto blame = [&](const std::string& option, const std::string& word) {
      if (error.where().file == option)
        throw InputError(locate_in_script(program, word), word + ": " + error.cause());
    };
    for (const std::string& set : table.overrides.sets) blame("--set " + set, set.substr(0, set.find('=')));
    if (outer.platform.empty()) blame("--platform", "platform");
    throw;
  }
}

Scenario read_lua_scenario(const std::string& path, const Overrides& overrides) {
  Program program(path);
  const ScenarioTable table = read_scenario_table(program);
  program.seal();
  Scenario scenario{.setup = std::make_shared<const Setup>(read_world_of(program, table, overrides)),
                    .runs = table.runs,
                    .expect = table.expect,
                    .faults = table.faults,
                    .driver_path = table.driver};
  for (const Program::Chunk& chunk : program.chunks()) scenario.sources.push_back(chunk.path);
  const auto compiled = std::make_shared<CompiledScenario>(
      CompiledScenario{scenario.setup, std::move(program), table.limits, WorldNames(scenario.setup->world)});
  scenario.make_script = [compiled] { return std::make_unique<LuaScript>(compiled); };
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

Scenario read_scenario(const std::string& path, const Overrides& overrides) {
  Scenario scenario =
      is_lua_file(path) ? read_lua_scenario(path, overrides) : roaming_scenario(path, overrides);
  scenario.name = std::filesystem::path(path).stem().string();
  scenario.path = path;
  scenario.sources.insert(scenario.sources.end(), scenario.setup->sources.begin(),
                          scenario.setup->sources.end());
  return scenario;
}

}  // namespace levelsim
