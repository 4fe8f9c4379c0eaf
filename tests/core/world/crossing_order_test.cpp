#include "world/crossing_order.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace levelsim {
namespace {

RC_GTEST_PROP(CrossingOrder, IsByTimeThenEntriesThenRegion, ()) {
  const auto up_to = [](std::int64_t most) {
    return *rc::gen::resize(100, rc::gen::inRange<std::int64_t>(0, most + 1));
  };
  const Duration length = *rc::gen::element<Duration>(0ns, 5ns, 1s, 24h * 365);
  const Leg leg{.start = Time(3s), .end = Time(3s) + length};
  std::vector<Crossing> crossings(static_cast<std::size_t>(up_to(300)));
  for (Crossing& crossing : crossings)
    crossing = {leg.start + length / 5 * up_to(5), static_cast<std::uint32_t>(up_to(9)), up_to(1) == 1};
  const auto keys = [&] {
    std::vector<std::tuple<std::int64_t, bool, std::uint32_t>> all;
    all.reserve(crossings.size());
    for (const auto& [time, region, inside] : crossings)
      all.emplace_back(time.time_since_epoch().count(), !inside, region);
    return all;
  };
  auto expected = keys();
  std::ranges::sort(expected);
  core::put_in_order(crossings, leg);
  RC_ASSERT(keys() == expected);
}

}  // namespace
}  // namespace levelsim
