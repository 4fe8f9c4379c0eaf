#include "world/region_index.h"

#include <tuple>
#include <utility>

namespace levelsim::core {
namespace {

// A segment prepared for many box tests. It errs on the side of meeting.
class Probe {
 public:
  Probe(Point from, Point to) : from_(from), way_(to - from), bounds_(Box{from, from}.joined({to, to})) {}

  bool operator()(const Box& box) const {
    if (box.min.x > bounds_.max.x || box.max.x < bounds_.min.x || box.min.y > bounds_.max.y ||
        box.max.y < bounds_.min.y || box.min.z > bounds_.max.z || box.max.z < bounds_.min.z) {
      return false;
    }
    // Seen from above, the line passes the box by if all four corners lie to one side.
    const double x0 = way_.y * (box.min.x - from_.x), x1 = way_.y * (box.max.x - from_.x);
    const double y0 = way_.x * (box.min.y - from_.y), y1 = way_.x * (box.max.y - from_.y);
    return std::min(x0, x1) <= std::max(y0, y1) && std::max(x0, x1) >= std::min(y0, y1);
  }

 private:
  Point from_, way_;
  Box bounds_;
};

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
  const auto nanoseconds = static_cast<double>((leg.end - leg.start).count());
  double begin = 0;
  for (const double end : fractions) {
    const Time time = leg.start + Duration(static_cast<std::int64_t>(std::floor(begin * nanoseconds + 0.5)));
    if (end > begin) become(contains(shape, leg.from + (leg.to - leg.from) * ((begin + end) / 2)), time);
    begin = end;
  }
  become(contains(shape, leg.to), leg.end);
}

}  // namespace

void RegionIndex::add(std::uint32_t id, Shape shape) {
  // The margin covers rounding in the bounds and in the probe.
  const Box bounds = bounds_of(shape);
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
  nodes_[node].next = static_cast<std::uint32_t>(nodes_.size());
}

void RegionIndex::trace(const Leg& leg, Trace& trace) const {
  trace.inside.clear();
  trace.crossings.clear();
  search(Probe(leg.from, leg.to),
         [&](std::uint32_t id, const Shape& shape) { trace_shape(id, shape, leg, trace); });
  std::ranges::sort(trace.inside);
  std::ranges::sort(trace.crossings, {}, [](const Crossing& crossing) {
    return std::tuple(crossing.time, !crossing.inside, crossing.region);
  });
}

}  // namespace levelsim::core
