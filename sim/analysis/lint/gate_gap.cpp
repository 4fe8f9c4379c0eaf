// Gates that can be walked around.

#include "sim/analysis/lint/rules.h"

namespace levelsim::analysis {
namespace {

// The axis along which a switcher's gates have to span the way: not the one that leads from gate to gate.
int axis_across(const Switcher& switcher) {
  const Box first = bounds_of(switcher.gates[0]), second = bounds_of(switcher.gates[1]);
  const auto apart = [&](int axis) {
    return std::abs(first.min[axis] + first.max[axis] - second.min[axis] - second.max[axis]);
  };
  return apart(0) >= apart(1) ? 1 : 0;
}

GateGap gap_beside(const World& world, SwitcherId switcher, std::size_t gate, SceneId scene) {
  const Box extent = bounds_of(world.switchers[switcher].gates[gate]), &room = *world.scenes[scene].bounds;
  const double height = room.centre().z;
  if (height < extent.min.z || height >= extent.max.z)
    return {switcher,
            gate,
            scene,
            2,
            std::max(extent.min.z - height, 0.0),
            std::max(height - extent.max.z + 0.1, 0.0)};
  const int axis = axis_across(world.switchers[switcher]);
  return {switcher,
          gate,
          scene,
          axis,
          std::max(extent.min[axis] - room.min[axis], 0.0),
          std::max(room.max[axis] - extent.max[axis], 0.0)};
}

// Whether the way gets from one side of the gate to the other inside the scene.
bool passes_beside(const World& world, const Bypass& bypass, const GateGap& gap) {
  const Switcher& switcher = world.switchers[gap.switcher];
  const Box extent = bounds_of(switcher.gates[gap.gate]);
  const int along = 1 - axis_across(switcher);
  const double middle = (extent.min[along] + extent.max[along]) / 2;
  for (std::size_t i = 1; i < bypass.way.size(); ++i) {
    const Bypass::Stop &from = bypass.way[i - 1], &to = bypass.way[i];
    if (from.scene == gap.scene && (from.at[along] < middle) != (to.at[along] < middle)) return true;
  }
  return false;
}

// How far each of the switcher's gates must be extended to close the scene of the gap.
std::string extensions(const World& world, const GateGap& found) {
  std::vector<std::string> parts;
  for (const std::size_t gate : {0U, 1U}) {
    const GateGap gap = gap_beside(world, found.switcher, gate, found.scene);
    for (const auto& [room, sign] : {std::pair(gap.below, '-'), std::pair(gap.above, '+')}) {
      if (room > 0)
        parts.push_back(fmt::format("gate{} by {} units towards {}{}", gate + 1, rounded_up(room), sign,
                                    "xyz"[gap.axis]));
    }
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

std::optional<GateGap> find_gate_gap(const WorldFacts& facts, const Bypass& bypass) {
  const World& world = facts.world;
  for (const SwitcherId id : facts.switchers[bypass.scene]) {
    const Switcher& switcher = world.switchers[id];
    for (const std::size_t gate : {0U, 1U}) {
      for (const Bypass::Stop& stop : bypass.way) {
        const Scene& scene = world.scenes[stop.scene];
        if (scene.space != switcher.space || !touches(*scene.bounds, bounds_of(switcher.gates[gate])))
          continue;
        const GateGap gap = gap_beside(world, id, gate, stop.scene);
        if (gap.below + gap.above > 0 && passes_beside(world, bypass, gap)) return gap;
      }
    }
  }
  return std::nullopt;
}

bool is_harmless(const WorldFacts& facts, const Bypass& bypass) {
  const SceneId from = bypass.way.back().scene;
  return std::ranges::none_of(
      find_shortfalls(facts.setup, facts.doors, bypass.scene, {facts.world.streaming}),
      [&](const Shortfall& side) { return side.from == from; });
}

void lint_gate_gaps(const WorldFacts& facts, LintFindings& findings) {
  const World& world = facts.world;
  std::set<std::pair<SwitcherId, SceneId>> told;
  for (const std::vector<Bypass>& bypasses : facts.bypasses) {
    for (const Bypass& bypass : bypasses) {
      const std::optional<GateGap> gap = find_gate_gap(facts, bypass);
      if (!gap || !told.emplace(gap->switcher, gap->scene).second) continue;
      const std::string& name = world.switchers[gap->switcher].name;
      const double width = rounded_up(std::max(gap->below, gap->above));
      const bool harmless = is_harmless(facts, bypass);
      findings.push_back(
          {.rule = LintRule::gate_gap,
           .severity = harmless ? Severity::warning : Severity::error,
           .subject = name,
           .message = fmt::format(
               "a player can walk around gate{} of the switcher {}, through a gap of {} units in {}{} {}{}",
               gap->gate + 1, name, width, world.scenes[gap->scene].name,
               harmless ? ", though" : ", and then finds", world.scenes[bypass.scene].name,
               harmless ? " is loaded in time by another trigger" : " not ready"),
           .advice = fmt::format("Extend {}.", extensions(world, *gap)),
           .distance = width});
    }
  }
}

}  // namespace levelsim::analysis
