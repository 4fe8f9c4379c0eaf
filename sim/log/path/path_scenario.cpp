#include "sim/log/path/path_recorder.h"

#include <fmt/format.h>

#include "sim/base/escape.h"

namespace levelsim::logs {
namespace {

constexpr std::string_view playback_module =
#include "playback.inc"
    ;

std::string lua_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if (byte < 0x20 || byte == 0x7F) {
      quoted += fmt::format("\\{:03}", byte);
    } else {
      if (letter == '"' || letter == '\\') quoted += '\\';
      quoted += letter;
    }
  }
  return quoted + '"';
}

std::string step_call(const PathStep& step, const RecordedPath& path, const World& world) {
  // What a scenario's calls accept.
  constexpr double farthest = 1e12, slowest = 1e-6, fastest = 1e9;
  std::vector<std::string> arguments{
      fmt::format("{}", static_cast<double>(step.time.time_since_epoch() / 1us) / 1e6)};
  if (step.verb < PathStep::Verb::transition || !step.name.empty())
    arguments.push_back(lua_string(step.name));
  if (step.at) {
    const Point at = Box{}.grown(farthest / 2).nearest_to(*step.at);
    arguments.push_back(
        fmt::format("{{ {:.9g}, {:.9g}, {:.9g}{}{} }}", at.x, at.y, at.z,
                    step.scene ? ", scene = " + lua_string(world.scenes[step.scene].name) : "",
                    step.level ? ", level = " + lua_string(world.levels[step.level].name) : ""));
  }
  if (step.verb == PathStep::Verb::walk)
    arguments.push_back(fmt::format("{:.6g}", std::clamp(step.speed, slowest, fastest)));
  if (step.verb == PathStep::Verb::join && path.remote_players.contains(step.name))
    arguments.emplace_back("true");
  return fmt::format("    log.{}({})\n", name_of(step.verb), fmt::join(arguments, ", "));
}

}  // namespace

std::string path_scenario(const RecordedPath& path, const World& world, const ScenarioHead& head) {
  constexpr std::size_t instructions_a_step = 20'000, default_instructions = 150'000'000;
  std::string text =
      fmt::format("-- What the players of {} did, as written by `levelsim check --to-scenario`.\n\n",
                  printable(head.log));
  text += playback_module.substr(0, playback_module.rfind("return playback"));
  text += fmt::format("---@type Scenario\nreturn {{\n  world = {},\n", lua_string(head.world));
  if (!head.platform.empty()) text += fmt::format("  platform = {},\n", lua_string(head.platform));
  if (!head.sets.empty()) {
    text += "  set = {\n";
    for (const std::string_view set : head.sets) {
      const std::size_t sign = set.find('=');
      text +=
          fmt::format("    [{}] = {},\n", lua_string(set.substr(0, sign)), lua_string(set.substr(sign + 1)));
    }
    text += "  },\n";
  }
  if (const std::size_t instructions = instructions_a_step * path.steps.size();
      instructions > default_instructions) {
    text += fmt::format("  limits = {{ instructions = {} }},\n", instructions);
  }
  text += "  run = function(sim)\n    local log = playback(sim)\n";
  for (const PathStep& step : path.steps) text += step_call(step, path, world);
  return text + "  end,\n}\n";
}

}  // namespace levelsim::logs
