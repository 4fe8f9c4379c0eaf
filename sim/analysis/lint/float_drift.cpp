// Levels that are placed ever further from the origin, until 32-bit floats are too coarse for smooth
// movement.

#include "sim/analysis/lint/rules.h"

namespace levelsim::analysis {
namespace {

// A loop of levels drifts without end, so the rule looks as far as a long session goes.
constexpr int most_transitions = 100;
// A float has 23 bits after its leading one.
constexpr double float_steps = 1 << 23;

struct Drift {
  int transitions = 0;
  LevelId level;
  double distance = 0;
};

// The least power of two from which floats lie further apart than a hundredth of a frame's walk.
double coarse_from(const Setup& setup) {
  const double tolerance = setup.players.speed * seconds_in(setup.platform.frame.budget()) / 100;
  double limit = 1;
  while (limit / float_steps <= tolerance) limit *= 2;
  return limit;
}

// Follows the offsets of the levels towards one of +x, -x, +y and -y.
class DriftSearch {
 public:
  DriftSearch(const World& world, PlacementSettings::Direction towards)
      : world_(world), axis_(axis_of(towards)), sign_(sign_of(towards)) {}

  // The fewest transitions that take a level which was authored within `limit` beyond it.
  std::optional<Drift> first_beyond(double limit) const {
    // The furthest offset that each level can have. From the open world, any level can be the first.
    Table<LevelId, double> offsets(world_.levels.size(), world_.start_level() ? -infinity : 0);
    if (world_.start_level()) offsets[world_.start_level()] = 0;
    for (int transitions = 1; transitions <= most_transitions; ++transitions) {
      offsets = after_one_more(offsets);
      for (const LevelId level : world_.levels.ids()) {
        if (!bounds(level)) continue;
        const double edge = far_edge(*bounds(level));
        if (edge < limit && edge + offsets[level] >= limit)
          return Drift{transitions, level, edge + offsets[level]};
      }
    }
    return std::nullopt;
  }

 private:
  using Direction = PlacementSettings::Direction;

  static int axis_of(Direction way) { return way == Direction::plus_x || way == Direction::minus_x ? 0 : 1; }
  static double sign_of(Direction way) {
    return way == Direction::plus_x || way == Direction::plus_y ? 1 : -1;
  }

  const std::optional<Box>& bounds(LevelId level) const {
    return world_.scenes[world_.levels[level].scene].bounds;
  }
  double far_edge(const Box& box) const { return sign_ > 0 ? box.max[axis_] : -box.min[axis_]; }

  // A level without bounds puts itself, and the level after it, back at the origin.
  double offset_after(double offset, LevelId from, LevelId to) const {
    if (!bounds(from) || !bounds(to)) return 0;
    const PlacementSettings placement = world_.placement_between(from, to);
    if (axis_of(placement.direction) != axis_) return offset;
    const Box &old = *bounds(from), &next = *bounds(to);
    return offset + sign_ * (sign_of(placement.direction) > 0
                                 ? old.max[axis_] + placement.padding - next.min[axis_]
                                 : old.min[axis_] - placement.padding - next.max[axis_]);
  }

  Table<LevelId, double> after_one_more(const Table<LevelId, double>& offsets) const {
    Table<LevelId, double> further = offsets;
    for (const LevelId from : world_.levels.ids()) {
      if (offsets[from] == -infinity) continue;
      for (const LevelId to : world_.levels[from].next) {
        if (to != from) further[to] = std::max(further[to], offset_after(offsets[from], from, to));
      }
    }
    return further;
  }

  const World& world_;
  int axis_;
  double sign_;
};

}  // namespace

void lint_float_drift(const Setup& setup, LintFindings& findings) {
  using Direction = PlacementSettings::Direction;
  const World& world = setup.world;
  // Unreal 5 keeps positions in doubles.
  if (world.flow.loading_screen || world.engine.name == "unreal5") return;
  const double limit = coarse_from(setup);
  std::optional<Drift> soonest;
  for (const Direction towards :
       {Direction::plus_x, Direction::minus_x, Direction::plus_y, Direction::minus_y}) {
    const std::optional<Drift> drift = DriftSearch(world, towards).first_beyond(limit);
    if (drift && (!soonest || drift->transitions < soonest->transitions)) soonest = drift;
  }
  if (!soonest) return;
  const std::string& name = world.levels[soonest->level].name;
  findings.push_back(
      {.rule = LintRule::float_drift,
       .severity = Severity::warning,
       .subject = name,
       .message = fmt::format(
           "each level is placed beside the last, so after {} the level {} can reach {} units from "
           "the origin. A 32-bit float there moves in steps of {:.2g} units or more, and movement jitters",
           counted(soonest->transitions, "transition"), name, grouped(rounded(soonest->distance)),
           limit / float_steps),
       .advice = "Send some transitions back towards the origin with a level's `directions`, or move the "
                 "world back "
                 "to the origin in the game.",
       .distance = rounded_up(soonest->distance - limit)});
}

}  // namespace levelsim::analysis
