// A volume, a pair of gates, a radius or a hallway that is too short for the top speed on this disk.

#include "sim/analysis/lint/rules.h"

namespace levelsim::analysis {
namespace {

std::string trigger_name(const World& world, const Shortfall& shortfall) {
  const Trigger trigger = shortfall.approach.trigger;
  switch (trigger.kind) {
    case Trigger::Kind::volume: return "the volume " + world.volumes[VolumeId(trigger.index)].name;
    case Trigger::Kind::gates:
      return "gate2 of the switcher " + world.switchers[SwitcherId(trigger.index)].name;
    case Trigger::Kind::radius: return "streaming.radius";
    default: return "its neighbour " + world.scenes[SceneId(trigger.index)].name;
  }
}

// Where scenes meet at a corner, no length of the one between them helps.
bool cuts_a_corner(const World& world, const Shortfall& shortfall) {
  const Approach& approach = shortfall.approach;
  if (approach.trigger.kind != Trigger::Kind::neighbour) return false;
  const Box& way = *world.scenes[SceneId(approach.trigger.index)].bounds;
  return approach.lead < std::min(way.max.x - way.min.x, way.max.y - way.min.y) / 100;
}

std::string lengthening(const World& world, const Shortfall& shortfall) {
  const double missing = rounded_up(shortfall.missing);
  const std::string name = trigger_name(world, shortfall), &side = world.scenes[shortfall.from].name;
  const char* reach = shortfall.want == Want::active ? "activate" : "load";
  if (cuts_a_corner(world, shortfall)) {
    return fmt::format(
        "raise streaming.neighbours.{0} or set streaming.radius.{0}: {1}, since players can cut the corner",
        reach, std::ceil(shortfall.approach.lead + shortfall.missing));
  }
  switch (shortfall.approach.trigger.kind) {
    case Trigger::Kind::volume: return fmt::format("widen {} by {} units towards {}", name, missing, side);
    case Trigger::Kind::gates:
      return fmt::format("move both gates of the switcher {} by {} units towards {}",
                         world.switchers[SwitcherId(shortfall.approach.trigger.index)].name, missing, side);
    case Trigger::Kind::radius: return fmt::format("raise {}.{} by {} units", name, reach, missing);
    default:
      return fmt::format("make {} {} units longer, or raise streaming.neighbours.{}",
                         world.scenes[SceneId(shortfall.approach.trigger.index)].name, missing, reach);
  }
}

}  // namespace

void lint_short_triggers(const WorldFacts& facts, const Shortfalls& shortfalls, LintFindings& findings) {
  const World& world = facts.world;
  const double speed = top_speed(facts.setup.players);
  for (const std::vector<Shortfall>& sides : shortfalls) {
    const Shortfall* worst = nullptr;
    bool is_certain = false, is_possible = false;  // that every such walk is late, and that some is
    std::vector<std::string> cures;
    for (const Shortfall& side : sides) {
      if (!side.approach.trigger) continue;
      is_certain = is_certain || side.approach.lead <= speed * seconds_in(side.time.least);
      is_possible = is_possible || side.approach.lead < speed * seconds_in(side.reached);
      // One radius serves every side.
      const auto takes_radius = [&](const Shortfall& each) {
        return each.approach.trigger.kind == Trigger::Kind::radius || cuts_a_corner(world, each);
      };
      const bool is_said =
          worst != nullptr && takes_radius(side) && takes_radius(*worst) && worst->want == side.want;
      if (worst == nullptr) worst = &side;
      const std::string cure = lengthening(world, side);
      if (!is_said && std::ranges::count(cures, cure) == 0) cures.push_back(cure);
    }
    if (worst == nullptr) continue;
    const std::string& name = world.scenes[worst->scene].name;
    const double lead = std::round(worst->approach.lead * 10) / 10;
    const char* work = worst->want == Want::active ? "activating" : "loading";
    findings.push_back({.rule = LintRule::short_trigger,
                        .severity = is_certain || is_possible ? Severity::error : Severity::warning,
                        .subject = name,
                        .message = fmt::format(
                            "{0} {1} ready in time: {2} it takes up to {3}, but a player who comes from {4} "
                            "at a speed of {5} "
                            "reaches it {6} ({7:.1f} units) after {8} asks for it",
                            name, is_certain ? "is not" : "may not be", work, to_text(worst->time.most),
                            to_text(worst->approach.before.point), speed,
                            to_text(times_rounded_up(lead / speed, 1s)), lead, trigger_name(world, *worst)),
                        .advice = fmt::format("Start {} {} {} units sooner: {}.", work, name,
                                              rounded_up(worst->missing), fmt::join(cures, "; ")),
                        .distance = rounded_up(worst->missing)});
  }
}

}  // namespace levelsim::analysis
