// A scene that can be entered without crossing its trigger.

#include "sim/advice/lint/rules.h"

namespace levelsim::advice {
namespace {

void add_open_doors(const Survey& survey, const std::vector<Shortfall>& sides, LintFindings& findings) {
  const World& world = survey.world;
  const Shortfall* worst = nullptr;
  std::vector<SceneId> from;
  for (const Shortfall& side : sides) {
    if (side.approach.trigger) continue;
    if (worst == nullptr) worst = &side;
    from.push_back(side.from);
  }
  if (worst == nullptr) return;
  const std::string &name = world.scenes[worst->scene].name, others = scene_list(world, from);
  const std::span<const VolumeId> volumes = survey.setup.atlas.volumes(worst->scene);
  const double lead = rounded_up(worst->missing);
  const bool is_read = worst->want == Want::active;
  std::string cure = fmt::format(
      "Give {} a volume that starts {} world units before it, set streaming.radius to that, "
      "or make it a neighbour of {}.",
      name, lead, others);
  if (worst->jump) {
    cure = fmt::format(
        "Set streaming.neighbours to 1 or more, or give {} a volume in {} that starts {} world units "
        "before that door.",
        name, others, lead);
  } else if (!volumes.empty()) {
    cure = fmt::format(
        "Let volumes.{}, or another that shows {}, cover that way in from {} world units before it.",
        world.volumes[volumes.front()].name, name, lead);
  }
  findings.push_back(
      {.rule = LintRule::missed_trigger,
       .subject = name,
       .message = fmt::format(
           "{} can be entered from {}, as at {}, before anything has asked {}, which takes up to {}", name,
           others, to_text(worst->approach.door), is_read ? "to activate it" : "to load it",
           to_text(worst->time.most)),
       .advice = cure,
       .distance = lead});
}

void add_ungated_doors(const Survey& survey, SceneId id, LintFindings& findings) {
  const World& world = survey.world;
  const Scene& scene = world.scenes[id];
  for (const Bypass& bypass : survey.bypasses[id]) {
    if (is_harmless(survey, bypass) || find_gate_gap(survey, bypass)) continue;
    const std::string& from = world.scenes[bypass.way.back().scene].name;
    const Span time = load_time(survey.setup, scene) + activation_time(survey.setup, scene);
    const double lead = rounded_up(safe_lead(survey.setup, time.most));
    findings.push_back(
        {.rule = LintRule::missed_trigger,
         .subject = scene.name,
         .message = fmt::format(
             "{} can be entered from {}, as at {}, without passing gate1 and then gate2 of switchers.{}",
             scene.name, from, to_text(bypass.way.back().at),
             world.switchers[survey.switchers[id].front()].name),
         .advice = fmt::format(
             "Put a switcher on that way in, with gate2 {} world units before {} and gate1 before that.",
             lead, scene.name),
         .distance = lead});
  }
}

}  // namespace

void lint_missed_triggers(const Survey& survey, const Shortfalls& shortfalls, LintFindings& findings) {
  for (const SceneId id : survey.world.scenes.ids()) {
    add_open_doors(survey, shortfalls[id], findings);
    add_ungated_doors(survey, id, findings);
  }
}

}  // namespace levelsim::advice
