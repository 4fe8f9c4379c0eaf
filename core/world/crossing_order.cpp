#include "world/crossing_order.h"

#include <array>
#include <numeric>

namespace levelsim::core {
namespace {

constexpr std::size_t stretches = 64, most_dealt = UINT8_MAX;

bool comes_before(const Crossing& a, const Crossing& b) {
  if (a.time != b.time) return a.time < b.time;
  return a.inside != b.inside ? a.inside : a.region < b.region;
}

// Orders them by the stretch of the leg that each falls in, which takes no comparison that could be
// mispredicted.
void deal(std::vector<Crossing>& crossings, const Leg& leg) {
  const double per_nanosecond = stretches / (static_cast<double>((leg.end - leg.start).count()) + 1);
  const std::size_t count = crossings.size();
  std::array<std::uint8_t, most_dealt> stretch_of;
  std::array<std::uint8_t, stretches> places{};
  for (std::size_t i = 0; i < count; ++i) {
    const double stretch = static_cast<double>((crossings[i].time - leg.start).count()) * per_nanosecond;
    stretch_of[i] =
        static_cast<std::uint8_t>(static_cast<std::uint64_t>(static_cast<std::int64_t>(stretch)) % stretches);
    ++places[stretch_of[i]];
  }
  std::exclusive_scan(places.begin(), places.end(), places.begin(), std::uint8_t{0});
  crossings.resize(2 * count);
  std::copy_n(crossings.data(), count, &crossings[count]);
  for (std::size_t i = 0; i < count; ++i) crossings[places[stretch_of[i]]++] = crossings[count + i];
  crossings.resize(count);
}

}  // namespace

void put_in_order(std::vector<Crossing>& crossings, const Leg& leg) {
  if (crossings.size() < 2) return;
  if (crossings.size() > most_dealt) return std::sort(crossings.begin(), crossings.end(), comes_before);
  deal(crossings, leg);
  for (auto next = crossings.begin(); next != crossings.end(); ++next) {
    for (auto place = next; place != crossings.begin() && comes_before(*place, place[-1]); --place)
      std::swap(*place, place[-1]);
  }
}

}  // namespace levelsim::core
