#include "sim/game/game_scenario.h"

#include <fmt/format.h>

#include <filesystem>

#include "sim/game/lua/game_script.h"
#include "sim/world/fields.h"
#include "sim/world/platform_file.h"

namespace levelsim::game {
namespace {

Scenario scenario_with(const std::string& folder, const Overrides& overrides, const EngineOptions& options,
                       GamePlay script) {
  Scenario scenario;
  const std::shared_ptr<const SurveyedGame> game = open_game(folder, overrides, options, scenario.sources);
  scenario.setup = std::make_shared<const Setup>(WorldFile{game->game().world, game->game().platform});
  scenario.game = std::make_shared<const GameRunner>(folder, game, std::move(script));
  return scenario;
}

}  // namespace

std::shared_ptr<const SurveyedGame> open_game(const std::string& folder, const Overrides& overrides,
                                              const EngineOptions& options,
                                              std::vector<std::string>& sources) {
  const Node root = flatten_layers(parse_document("format: 1", {.name = folder}), overrides, sources);
  const Fields fields(root, {"format", "platform", "player", "leave_alone", "start"});
  Platform platform = read_platform(fields.require("platform"), sources);
  GameSettings settings;
  fields.read("player", settings.player, as_name);
  for (const Node& pattern : fields.items("leave_alone")) settings.leave_alone.push_back(as_name(pattern));

  EngineOptions engine = options;
  fields.read("start", engine.start, as_name);

  static std::map<std::string, std::weak_ptr<const SurveyedGame>> opened;
  std::error_code ignored;
  const std::string key = fmt::format("{}\n{}\n{}\n{}", std::filesystem::canonical(folder, ignored).string(),
                                      options.program, overrides.platform, fmt::join(overrides.sets, "\n"));
  std::shared_ptr<const SurveyedGame> game = opened[key].lock();
  if (!game)
    opened[key] = game = std::make_shared<const SurveyedGame>(
        Game(open_project(folder, engine), std::move(platform), std::move(settings)));
  return game;
}

Scenario roaming_game(const std::string& folder, const Overrides& overrides, const EngineOptions& options) {
  constexpr std::int64_t runs = 20;
  Scenario scenario = scenario_with(folder, overrides, options, {});
  scenario.name = std::filesystem::canonical(folder).filename();
  scenario.path = folder;
  scenario.runs = runs;
  return scenario;
}

GameScenarios lua_game_scenarios(const std::string& folder, const EngineOptions& options) {
  return {folder, [options](const std::string& game, const Overrides& overrides, script::Program program,
                            const script::ScriptLimits& limits) {
            return scenario_with(game, overrides, options, scripted_play(std::move(program), limits));
          }};
}

}  // namespace levelsim::game
