#include "world/region_index.h"

#include <utility>

#include "levelsim/hot.h"
#include "world/crossing_order.h"

namespace levelsim::core {
namespace {

// A segment prepared for many box tests. It errs on the side of meeting.
class Probe {
 public:
  Probe(Point from, Point to, bool flat) : from_(from), flat_(flat) {
    for (int axis = 0; axis < 3; ++axis) {
      per_unit_[axis] = 1 / (to[axis] - from[axis]);
      if (per_unit_[axis] < 0) std::swap(near_[axis], far_[axis]);
    }
  }

  bool operator()(const Box& box) const {
    // Along an axis without movement a fraction is infinite or, right on a face, a NaN that these pass over.
    double entry = 0, exit = 1;
    const auto narrow = [&](int axis) {
      entry = std::max(entry, ((box.*near_[axis])[axis] - from_[axis]) * per_unit_[axis]);
      exit = std::min(exit, ((box.*far_[axis])[axis] - from_[axis]) * per_unit_[axis]);
    };
    narrow(0);
    narrow(1);
    if (!flat_) narrow(2);
    return entry <= exit + 1e-12;
  }

 private:
  Point from_, per_unit_;
  bool flat_;
  std::array<Point Box::*, 3> near_{&Box::min, &Box::min, &Box::min}, far_{&Box::max, &Box::max, &Box::max};
};

void add_crossing(Trace& trace, Time time, std::uint32_t region, bool inside) {
  // Filled in place, since a copy of what has only just been written stalls the processor.
  Crossing& crossing = trace.crossings.emplace_back();
  crossing.time = time;
  crossing.region = region;
  crossing.inside = inside;
}

Time time_at(const Leg& leg, double fraction) {
  const auto nanoseconds = static_cast<double>((leg.end - leg.start).count());
  return leg.start + Duration(rounded(fraction * nanoseconds));
}

// Judges each stretch between two boundaries at its middle, where rounding cannot matter.
LEVELSIM_RARE void trace_shape(std::uint32_t id, const Shape& shape, const Leg& leg, Trace& trace) {
  bool inside = contains(shape, leg.from);
  if (inside) trace.inside.push_back(id);
  if (leg.from == leg.to) return;

  const auto become = [&](bool now_inside, Time time) {
    if (now_inside == inside) return;
    inside = now_inside;
    // A visit that takes no time is none.
    const bool undone = !trace.crossings.empty() && trace.crossings.back().region == id &&
                        trace.crossings.back().time == time;
    if (undone) {
      trace.crossings.pop_back();
    } else {
      add_crossing(trace, time, id, inside);
    }
  };

  std::vector<double>& fractions = trace.scratch;
  fractions.clear();
  append_boundaries(shape, leg.from, leg.to, fractions);
  std::erase_if(fractions, [](double fraction) { return !(fraction > 0 && fraction < 1); });
  std::ranges::sort(fractions);
  fractions.push_back(1);
  double begin = 0;
  for (const double end : fractions) {
    const Time time = time_at(leg, begin);
    if (end > begin) become(contains(shape, leg.from + (leg.to - leg.from) * ((begin + end) / 2)), time);
    begin = end;
  }
  become(contains(shape, leg.to), leg.end);
}

// Gives what trace_shape would for a box, from the fractions at which the leg is first and last between each
// pair of faces. It declines where two of those that matter lie so close that rounding could order them.
class BoxTracer {
 public:
  explicit BoxTracer(const Leg& leg) : leg_(leg), way_(leg.to - leg.from) {
    for (int axis = 0; axis < 3; ++axis) {
      moves_[axis] = way_[axis] != 0;
      if (!moves_[axis]) continue;
      const double scale = 1 + std::abs(leg.from[axis]) + std::abs(leg.to[axis]);
      doubt_ = std::max(doubt_, 1e-12 * scale / std::abs(way_[axis]));
    }
  }

  bool add(std::uint32_t id, const Box& box, Trace& trace) const {
    Stay stay;
    narrow<0>(stay, box);
    narrow<1>(stay, box);
    narrow<2>(stay, box);
    if (stay.entry > stay.exit + doubt_) return true;
    if (!(std::min(stay.closest, stay.exit - stay.entry) > doubt_)) return false;

    const bool enters = stay.entry > 0, exits = stay.exit < 1;
    const Time entry = enters ? time_at(leg_, stay.entry) : never,
               exit = exits ? time_at(leg_, stay.exit) : never;
    if (enters && entry == exit) return true;
    enters ? add_crossing(trace, entry, id, true) : trace.inside.push_back(id);
    if (exits) add_crossing(trace, exit, id, false);
    return true;
  }

 private:
  struct Stay {
    double entry = 0, exit = 1;
    double closest = infinity;  // that two rivals for either have come
  };

  template <int Axis>
  void narrow(Stay& stay, const Box& box) const {
    const double from = leg_.from[Axis], way = way_[Axis];
    if (!moves_[Axis]) {
      if (from < box.min[Axis] || from >= box.max[Axis]) stay.entry = infinity;
      return;
    }
    const double low = (box.min[Axis] - from) / way, high = (box.max[Axis] - from) / way;
    const double entry = std::min(low, high), exit = std::max(low, high);
    stay.closest = std::min(stay.closest, std::min(std::abs(entry - stay.entry), std::abs(exit - stay.exit)));
    stay.entry = std::max(stay.entry, entry);
    stay.exit = std::min(stay.exit, exit);
  }

  const Leg& leg_;
  Point way_;
  std::array<bool, 3> moves_{};
  double doubt_ = 0;  // a thousand times what rounding can do to a fraction
};

}  // namespace

void RegionIndex::add(std::uint32_t id, Shape shape) {
  // The margin covers rounding in the bounds and in the probe.
  const Box bounds = bounds_of(shape);
  flat_ = flat_ && bounds.is_flat() && bounds.max.z == infinity;
  const double scale = std::max(
      {std::abs(bounds.min.x), std::abs(bounds.max.x), std::abs(bounds.min.y), std::abs(bounds.max.y), 1.0});
  regions_.push_back({id, std::move(shape), bounds.grown(scale * 1e-9)});
}

void RegionIndex::build() {
  if (!regions_.empty()) build(0, regions_.size());
}

void RegionIndex::build(std::size_t first, std::size_t end) {
  Box bounds = regions_[first].bounds;
  Box centres{bounds.centre(), bounds.centre()};
  for (std::size_t i = first; i < end; ++i) {
    bounds = bounds.joined(regions_[i].bounds);
    centres = centres.joined({regions_[i].bounds.centre(), regions_[i].bounds.centre()});
  }
  const std::size_t node = nodes_.size();
  nodes_.push_back({bounds, static_cast<std::uint32_t>(first), 0});
  if (end - first > 1) {
    const Point spread = centres.max - centres.min;
    const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
    const std::size_t middle = (first + end) / 2;
    const auto at = [&](std::size_t i) { return regions_.begin() + static_cast<std::ptrdiff_t>(i); };
    std::nth_element(at(first), at(middle), at(end), [axis](const Region& a, const Region& b) {
      return std::pair(a.bounds.centre()[axis], a.id) < std::pair(b.bounds.centre()[axis], b.id);
    });
    build(first, middle);
    build(middle, end);
  }
  nodes_[node].size = static_cast<std::uint32_t>(nodes_.size() - node);
}

LEVELSIM_HOT void RegionIndex::trace(const Leg& leg, Trace& trace) const {
  trace.inside.clear();
  trace.crossings.clear();
  if (nodes_.empty()) return;
  const BoxTracer boxes(leg);
  search(Probe(leg.from, leg.to, flat_), [&](std::uint32_t id, const Shape& shape) {
    const Box* box = std::get_if<Box>(&shape);
    if (box == nullptr || !boxes.add(id, *box, trace)) trace_shape(id, shape, leg, trace);
  });
  std::sort(trace.inside.begin(), trace.inside.end());
  put_in_order(trace.crossings, leg);
}

}  // namespace levelsim::core
