// A scene that can be entered without crossing its trigger.

#include "sim/analysis/lint/rules.h"

namespace levelsim::analysis {
namespace {

void add_open_doors(const WorldFacts& facts, const std::vector<Shortfall>& sides, LintFindings& findings) {
  const World& world = facts.world;
  const Shortfall* worst = nullptr;
  std::vector<SceneId> from;
  for (const Shortfall& side : sides) {
    if (side.approach.trigger) continue;
    if (worst == nullptr) worst = &side;
    from.push_back(side.from);
  }
  if (worst == nullptr) return;
  const std::string &name = world.scenes[worst->scene].name, others = scene_list(world, from);
  const std::span<const VolumeId> volumes = facts.setup.atlas.volumes(worst->scene);
  const double lead = rounded_up(worst->missing);
  const bool is_read = worst->want == Want::active;
  std::string cure = fmt::format(
      "Give {} a volume that starts {} units before it, set streaming.radius: {}, "
      "or make it a neighbour of {}.",
      name, lead, lead, others);
  if (worst->jump) {
    cure = fmt::format(
        "Set streaming.neighbours to 1 or more, or give {} a volume in {} that starts {} units "
        "before that door.",
        name, others, lead);
  } else if (!volumes.empty()) {
    cure = fmt::format(
        "Widen the volume {}, or another that shows {}, so that it covers the last {} units of that way in.",
        world.volumes[volumes.front()].name, name, lead);
  }
  findings.push_back({.rule = LintRule::missed_trigger,
                      .subject = name,
                      .message = fmt::format("a player can walk into {} from {}, for example at {}, before "
                                             "any trigger starts {} it, which takes up to {}",
                                             name, others, to_text(worst->approach.door),
                                             is_read ? "activating" : "loading", to_text(worst->time.most)),
                      .advice = cure,
                      .distance = lead});
}

void add_ungated_doors(const WorldFacts& facts, SceneId id, LintFindings& findings) {
  const World& world = facts.world;
  const Scene& scene = world.scenes[id];
  for (const Bypass& bypass : facts.bypasses[id]) {
    if (is_harmless(facts, bypass) || find_gate_gap(facts, bypass)) continue;
    const std::string& from = world.scenes[bypass.way.back().scene].name;
    const TimeRange time = load_time(facts.setup, scene) + activation_time(facts.setup, scene);
    const double lead = rounded_up(safe_lead(facts.setup, time.most));
    findings.push_back(
        {.rule = LintRule::missed_trigger,
         .subject = scene.name,
         .message = fmt::format("a player can walk into {} from {}, for example at {}, without passing gate1 "
                                "and then gate2 of the switcher {}",
                                scene.name, from, to_text(bypass.way.back().at),
                                world.switchers[facts.switchers[id].front()].name),
         .advice = fmt::format(
             "Put a switcher on that way in, with gate2 {} units before {} and gate1 before that.", lead,
             scene.name),
         .distance = lead});
  }
}

}  // namespace

void lint_missed_triggers(const WorldFacts& facts, const Shortfalls& shortfalls, LintFindings& findings) {
  for (const SceneId id : facts.world.scenes.ids()) {
    add_open_doors(facts, shortfalls[id], findings);
    add_ungated_doors(facts, id, findings);
  }
}

}  // namespace levelsim::analysis
