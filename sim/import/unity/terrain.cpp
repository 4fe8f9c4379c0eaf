#include "sim/import/unity/terrain.h"

#include <charconv>

#include "sim/base/unit_text.h"
#include "sim/import/shared/text_values.h"
#include "sim/import/unity/documents.h"

namespace levelsim::unity {
namespace {

// The least and the greatest of the heights, as shares of the terrain's full height.
std::pair<double, double> range_of_heights(std::string_view hex) {
  constexpr double full_height = 32'766;
  double lowest = 1, highest = 0;
  for (std::size_t at = 0; at + 4 <= hex.size(); at += 4) {
    unsigned swapped = 0;  // the low byte is written first
    std::from_chars(hex.data() + at, hex.data() + at + 4, swapped, 16);
    const double height = std::min((swapped >> 8U | (swapped & 0xFFU) << 8U) / full_height, 1.0);
    lowest = std::min(lowest, height);
    highest = std::max(highest, height);
  }
  return lowest <= highest ? std::pair(lowest, highest) : std::pair(0.0, 1.0);
}

}  // namespace

std::optional<Box> terrain_box(std::string_view text) {
  const std::string_view map = field(text, "m_Heightmap");
  // Before 2019.3 the number of points was saved for each side.
  const std::string_view resolution = field(map, "m_Resolution", 2);
  const std::vector<double> points = numbers_in(resolution.empty() ? field(map, "m_Width", 2) : resolution);
  const std::vector<double> scale = numbers_in(field(map, "m_Scale", 2));
  if (points.size() != 1 || scale.size() != 3) return std::nullopt;
  const auto [lowest, highest] = range_of_heights(trim_spaces(field(map, "m_Heights", 2)));
  return Box{{0, lowest * scale[1], 0},
             {(points[0] - 1) * scale[0], highest * scale[1], (points[0] - 1) * scale[2]}};
}

}  // namespace levelsim::unity
