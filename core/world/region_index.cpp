#include "world/region_index.h"

#include <tuple>
#include <utility>

namespace levelsim::core {
namespace {

// A segment prepared for many box tests. A test may pass for a near miss, but never fails for a hit.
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

Time time_at(const Leg& leg, double fraction) {
  const auto nanoseconds = static_cast<double>((leg.end - leg.start).count());
  return leg.start + Duration(rounded(fraction * nanoseconds));
}

// Judges each stretch between two boundaries at its middle, where rounding cannot matter.
void trace_shape(std::uint32_t id, const Shape& shape, const Leg& leg, Trace& trace) {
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
      trace.crossings.push_back({time, id, inside});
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

void RegionIndex::trace(const Leg& leg, Trace& trace) const {
  trace.inside.clear();
  trace.crossings.clear();
  if (nodes_.empty()) return;
  search(Probe(leg.from, leg.to, flat_),
         [&](std::uint32_t id, const Shape& shape) { trace_shape(id, shape, leg, trace); });
  std::ranges::sort(trace.inside);
  std::ranges::sort(trace.crossings, {}, [](const Crossing& crossing) {
    return std::tuple(crossing.time, !crossing.inside, crossing.region);
  });
}

}  // namespace levelsim::core
