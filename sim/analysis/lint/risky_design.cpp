// Designs that work until one part misbehaves: a wait list with no timeout, and a scene with two controllers.

#include "sim/analysis/lint/rules.h"

namespace levelsim::analysis {

void lint_missing_timeout(const Setup& setup, LintFindings& findings) {
  if (setup.world.flow.timeout) return;
  const std::string example =
      setup.participants.empty() ? "" : fmt::format(", such as {},", setup.participants.front().name);
  findings.push_back(
      {.rule = LintRule::no_timeout,
       .severity = Severity::warning,
       .subject = "flow.timeout",
       .message = fmt::format("transitions and restarts wait with no timeout, so one component{} that never "
                              "reports locks the game for ever",
                              example),
       .advice =
           "Give the game's wait list a timeout that names the late component, and set flow.timeout to it."});
}

void lint_two_controllers(const Setup& setup, std::span<const SceneId> held, LintFindings& findings) {
  const World& world = setup.world;
  for (const SceneId scene : held) {
    const std::span<const VolumeId> volumes = setup.atlas.volumes(scene);
    if (volumes.empty()) continue;
    const std::string &name = world.scenes[scene].name, &volume = world.volumes[volumes.front()].name;
    findings.push_back(
        {.rule = LintRule::two_controllers,
         .severity = Severity::warning,
         .subject = name,
         .message =
             fmt::format("a script holds {0} with sim:need, and the volume {1} loads and unloads it too. "
                         "levelsim keeps {0} while either wants it, but an engine may let the volume "
                         "unload it under the script",
                         name, volume),
         .advice =
             fmt::format("Control {} in one way: remove it from its volumes, or have the script enable and "
                         "disable a volume.",
                         name)});
  }
}

}  // namespace levelsim::analysis
